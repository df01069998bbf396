-- Find what each label and department's name speaks of, within its side.
with wordings as (
    select distinct
        muni_id,
        side,
        unnest(list_append(titles, label)) as wording
    from {{ ref('int_lines_named') }}
),

-- A service's income has its expense's code, less 5 in the first digit.
phrases as (
    select
        words.role,
        sides.side,
        words.phrase,
        words.kind,
        0 as leeway,
        sides.side = 'income' and words.category is null and words.role != 'nature' as is_mirrored,
        if(is_mirrored, {{ matching_income('words.meaning') }}, words.meaning) as meaning,
        list_transform(
            string_split(words.only_under, ' '),
            lambda code: if(is_mirrored, {{ matching_income('code') }}, code)
        ) as only_under,
        list_transform(
            string_split(words.not_under, ' '),
            lambda code: if(is_mirrored, {{ matching_income('code') }}, code)
        ) as not_under
    from {{ ref('meaning_words') }} as words
    inner join (values ('income'), ('expense')) as sides (side)
        on sides.side = coalesce(words.category, sides.side)
),

-- Some ledgers print a space for the quote mark before an abbreviation's last letter. A letter may
-- also stand alone, as a school's does, so both readings are heard.
readings as (
    select distinct
        wording as printed,
        regexp_replace(printed, '(\pL) (\pL)( |$)', '\1\2\3', 'g') as closed_up,
        if(closed_up = printed, printed, printed || ' ' || closed_up) as wording
    from wordings
),

found as (
    {{ phrases_found('readings', 'phrases') }}
),

meant as (
    select
        readings.printed as wording,
        found.words,
        phrases.* exclude (leeway, is_mirrored),
        phrases.role in ('money', 'service', 'hint') as names_a_code
    from found
    inner join readings on found.wording = readings.wording
    inner join phrases using (phrase, leeway)
),

-- "Guarding of schools" outweighs the "guarding" within it.
outweighed as (
    select
        meant.wording,
        meant.side,
        meant.role,
        meant.phrase
    from meant
    inner join meant as longer using (wording, side, names_a_code)
    where len(longer.words) > len(meant.words) and list_has_all(longer.words, meant.words)
)

select
    wordings.muni_id,
    meant.* exclude (words, names_a_code),
    if(meant.names_a_code, left(meant.meaning, 2), null) as chapter
from meant
inner join wordings using (wording, side)
anti join outweighed using (wording, side, role, phrase)
