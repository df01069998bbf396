-- Find the vocabulary in each distinct row wording, in any word order.
with wordings as (
    select distinct
        muni_id,
        wording
    from {{ ref('int_rows_gathered') }}
    where wording is not null
),

phrases as (
    select
        concept,
        phrase,
        string_split({{ plain_words('phrase') }}, ' ') as words,
        concept in ('total', 'income', 'expense', 'net', 'carried', 'memo') as is_signal
    from {{ ref('vocabulary') }}
    where is_signal or concept in (
        'filler', 'including', 'excluding', 'conditional', 'regular', 'budget', 'proposal', 'year',
        'unit_nis', 'unit_thousands', 'posts', 'deficit'
    )
),

-- Letter-spaced text is closed up, then parted again around the words that matter.
respaced as (
    select
        wording,
        {{ plain_words('wording') }} as plain,
        case
            when not regexp_matches(plain, '(^| )\pL \pL( |$)') then plain
            else trim(regexp_replace(replace(plain, ' ', ''), (
                select '(' || string_agg(joined, '|' order by length(joined) desc, joined) || ')'
                from
                    (
                        select array_to_string(words, ' ') as joined from phrases
                        where is_signal
                    ) as signals
                where length(joined) > 2
            ), ' \1 ', 'g'))
        end as spaced
    from (select distinct wording from wordings) as distinct_wordings
),

words as (
    select distinct
        wording,
        spaced,
        unnest(string_split_regex(spaced, ' +')) as word
    from respaced
),

matched as (
    {{ phrases_found(
        '(select distinct spaced as wording from respaced)',
        '(select phrase, 0 as leeway from phrases)'
    ) }}
),

found as (
    select
        respaced.wording,
        phrases.concept,
        unnest(matched.words) as word
    from matched
    inner join respaced on matched.wording = respaced.spaced
    inner join phrases on matched.phrase = phrases.phrase
),

summed as (
    select
        words.wording,
        count(distinct words.word) filter (where found.word is null and length(words.word) > 1)
            as other_words,
        bool_or(found.concept = 'total') is true as says_total,
        bool_or(found.concept = 'income') is true as says_income,
        bool_or(found.concept = 'expense') is true as says_expense,
        bool_or(found.concept = 'net') is true as says_net,
        bool_or(found.concept = 'deficit' and starts_with(words.spaced, found.word)) is true
            as opens_with_deficit,
        bool_or(found.concept = 'carried') is true as says_carried,
        bool_or(found.concept = 'memo') is true as says_memo,
        bool_or(found.concept = 'including') is true as says_including,
        bool_or(found.concept = 'excluding') is true as says_excluding,
        bool_or(found.concept = 'posts') is true as says_posts,
        bool_or(found.concept = 'conditional') is true
        and bool_or(found.concept in ('including', 'excluding')) is not true as says_conditional
    from words
    left join found using (wording, word)
    group by words.wording
    having count(found.word) > 0
)

select
    wordings.muni_id,
    summed.wording,
    summed.says_total,
    summed.says_including,
    summed.opens_with_deficit,
    summed.says_excluding and summed.other_words > 0 as says_excluding,
    summed.says_carried and summed.other_words <= 1 as is_carried,
    summed.says_memo and not summed.says_total as is_memo,
    case
        when summed.says_income and not summed.says_expense then 'income'
        when summed.says_expense and not summed.says_income then 'expense'
    end as mentioned_side,
    summed.says_posts and summed.other_words = 0 and mentioned_side is null as is_posts,
    summed.other_words = 0
    and not (summed.says_conditional or summed.says_posts) as names_nothing_else,
    names_nothing_else
    and (summed.says_net or summed.says_income and summed.says_expense) as is_net,
    if(names_nothing_else and not is_net and not is_carried, mentioned_side, null) as named_side
from summed
inner join wordings using (wording)
