{#
    The phrases whose words all stand in a wording, in any order, with the wording's words that
    they use. `wordings` has the column `wording`. `phrases` has `phrase` and its `leeway`: 0 for a
    doubled yod or vav, 1 for any yod of a long word too, 2 for one wrong letter too.
#}
{% macro phrases_found(wordings, phrases) -%}
with stems as (
    select
        wording,
        word,
        unnest({{ word_stems('word') }}) as stem
    from (
        select distinct
            wording,
            unnest(string_split({{ plain_words('wording') }}, ' ')) as word
        from {{ wordings }}
    ) as split
    where length(word) > 1
),

phrase_words as (
    select
        *,
        count(*) over (partition by phrase, leeway) as word_count
    from (
        select distinct
            phrase,
            leeway,
            unnest(string_split({{ plain_words('phrase') }}, ' ')) as known_word
        from {{ phrases }}
    ) as split
    where length(known_word) > 1
),

seen as (select distinct stem from stems),

known as (select distinct known_word, leeway from phrase_words),

word_pairs as (
    select
        seen.stem,
        known.*
    from seen
    inner join known
        on regexp_replace(seen.stem, '[יו]', '', 'g') = regexp_replace(known.known_word, '[יו]', '', 'g')
    where
        replace(replace(seen.stem, 'יי', 'י'), 'וו', 'ו')
        = replace(replace(known.known_word, 'יי', 'י'), 'וו', 'ו')
        or known.leeway > 0 and length(known.known_word) > 3
        and replace(seen.stem, 'י', '') = replace(known.known_word, 'י', '')
    union distinct
    select
        seen.stem,
        known.*
    from seen
    inner join known on levenshtein(seen.stem, known.known_word) = 1
    where known.leeway > 1 and length(known.known_word) > 3 and length(seen.stem) > 3
)

select
    stems.wording,
    phrase_words.phrase,
    phrase_words.leeway,
    phrase_words.word_count,
    list(distinct stems.word) as words
from stems
inner join word_pairs using (stem)
inner join phrase_words using (known_word, leeway)
group by all
having count(distinct known_word) = phrase_words.word_count
{%- endmacro %}
