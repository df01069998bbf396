-- Match the labels of uncoded tables to the chart, within their side: a line of the ministry's
-- form, else a label of the chart itself, else a word that names a chapter.
with labelled as (
    select distinct
        lines.muni_id,
        lines.label,
        sides.category
    from {{ ref('int_rows_gathered') }} as lines
    inner join {{ ref('int_parts_chosen') }} as parts on lines.statement_id = parts.statement_id
    cross join (values ('income'), ('expense')) as sides (category)
    where parts.is_chosen and not parts.is_ledger and lines.label is not null
),

phrases as (
    select
        category,
        kind,
        phrase,
        code,
        form_line,
        -- The form is what gets scanned, so its words are allowed one slip.
        if(kind = 'form', 2, 1) as leeway
    from {{ ref('label_codes') }}
    union all
    select
        category,
        'chart' as kind,
        standard_label_he as phrase,
        code,
        null as form_line,
        1 as leeway
    from {{ ref('chart_of_accounts') }}
),

-- Words that any label may add.
noise as (
    select list({{ plain_words('phrase') }}) as words
    from {{ ref('vocabulary') }}
    where concept in ('total', 'income', 'expense', 'department')
),

found as (
    {{ phrases_found('(select distinct label as wording from labelled)', 'phrases') }}
),

accepted as (
    select
        found.wording as label,
        phrases.* exclude (leeway),
        found.word_count,
        len(list_filter(
            list_distinct(string_split({{ plain_words('found.wording') }}, ' ')),
            lambda word: length(word) > 1 and not list_contains(found.words || noise.words, word)
        )) as words_left
    from found
    inner join phrases using (phrase, leeway)
    cross join noise
    where
        case phrases.kind
            when 'chart' then words_left = 0 when 'form' then words_left <= 2 else true
        end
)

select
    labelled.muni_id,
    accepted.*,
    -- The best kind of match, with the fewest words left over.
    rank() over (
        partition by labelled.muni_id, accepted.label, accepted.category
        order by
            case
                when accepted.kind = 'form' and accepted.words_left = 0 then 1
                when accepted.kind = 'chart' then 2
                when accepted.kind = 'form' then 3
                else 4
            end,
            if(accepted.kind = 'keyword', 0, accepted.word_count) desc
    ) as match_rank
from accepted
inner join labelled using (label, category)
