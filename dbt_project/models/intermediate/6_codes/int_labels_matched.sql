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
        code
    from {{ ref('label_codes') }}
    union all
    select
        category,
        'chart' as kind,
        standard_label_he as phrase,
        code
    from {{ ref('chart_of_accounts') }}
),

-- Words that any label may add. The yod and vav of full spelling are dropped from both hands.
noise as (
    select distinct {{ plain_words('phrase') }} as word
    from {{ ref('vocabulary') }}
    where concept in ('total', 'income', 'expense', 'department')
),

label_words as (
    select distinct
        label,
        category,
        unnest(string_split({{ plain_words('label') }}, ' ')) as word
    from labelled
),

label_stems as (
    select
        label,
        category,
        word,
        unnest({{ word_stems('word') }}) as stem
    from label_words
    where length(word) > 1
),

phrase_words as (
    select
        *,
        count(*) over (partition by category, kind, phrase, code) as word_count
    from (
        select distinct
            *,
            unnest(string_split({{ plain_words('phrase') }}, ' ')) as word
        from phrases
    ) as split
    where length(word) > 1
),

known as (
    select
        word,
        bool_or(kind = 'form') as is_form
    from phrase_words
    group by word
),

word_pairs as (
    select
        seen.stem,
        known.word
    from (select distinct stem from label_stems) as seen
    inner join
        known
        on
            seen.stem = known.word
            or length(known.word) > 3 and replace(seen.stem, 'י', '') = replace(known.word, 'י', '')
            -- The form is what gets scanned, so its words are allowed one slip.
            or known.is_form and length(known.word) > 3 and length(seen.stem) > 3
            and levenshtein(seen.stem, known.word) = 1
),

hits as (
    select
        label_stems.label,
        label_stems.category,
        phrase_words.kind,
        phrase_words.phrase,
        phrase_words.code,
        phrase_words.word_count,
        count(distinct label_stems.word) filter (where noise.word is null) as words_used
    from label_stems
    inner join word_pairs on label_stems.stem = word_pairs.stem
    inner join phrase_words
        on label_stems.category = phrase_words.category and word_pairs.word = phrase_words.word
    left join noise on label_stems.word = noise.word
    where
        phrase_words.kind = 'form'
        or replace(label_stems.stem, 'י', '') = replace(phrase_words.word, 'י', '')
    group by all
    having count(distinct phrase_words.word) = phrase_words.word_count
),

label_sizes as (
    select
        label_words.label,
        label_words.category,
        count(*) as size
    from label_words
    anti join noise on label_words.word = noise.word
    where length(label_words.word) > 1
    group by label_words.label, label_words.category
),

accepted as (
    select
        hits.*,
        label_sizes.size - hits.words_used as words_left
    from hits
    inner join label_sizes using (label, category)
    where
        case hits.kind
            when 'chart' then words_left <= 0 when 'form' then words_left <= 2 else true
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
                when accepted.kind = 'form' and accepted.words_left <= 0 then 1
                when accepted.kind = 'chart' then 2
                when accepted.kind = 'form' then 3
                else 4
            end,
            if(accepted.kind = 'keyword', 0, accepted.word_count) desc
    ) as match_rank
from accepted
inner join labelled using (label, category)
