-- Rank the parts into editions, find the latest that is large enough to be the budget, and mark the
-- ledger parts that repeat a fuller one.
{% set order = [
    ('is_preferred_file', 'overrides.yml prefers another file'),
    ('is_of_its_year', "a later year''s table"),
    ('is_undoubted', 'its wording speaks against it'),
    ('is_shown', 'on a hidden sheet'),
    ('version_rank', 'another version is used'),
] %}

-- A small table headed "religious council" may be one chapter of the budget, or that body's own
-- budget. It is an annex: it counts only if the printed total needs it.
with sized as (
    select
        *,
        objection is not null and amount < {{ largest_annex() }}
        * coalesce(sum(amount) filter (where objection is null) over rivals, 0)
        and amount < {{ largest_annex() }} * greatest(
            max(amount) over rivals, sum(amount) filter (where is_ledger) over rivals
        ) as is_annex,
        objection is null or is_annex as is_undoubted
    from {{ ref('int_parts') }}
    window rivals as (partition by contest, side)
),

ordered as (
    select
        sized.*,
        -dense_rank() over (partition by sized.contest order by {{ best_first(order) }}) as edition,
        row_number() over (
            partition by sized.contest, sized.side
            order by
                sized.is_wanted desc,
                sized.is_annex asc,
                sized.line_count desc,
                documents.processed_at desc,
                sized.part_id asc
        ) as fullness
    from sized
    inner join {{ ref('stg_documents') }} as documents on sized.document_id = documents.document_id
),

contested_lines as (
    select
        ordered.part_id,
        ordered.fullness > min(ordered.fullness) over (
            partition by ordered.contest, ordered.side, ordered.edition, leaves.account_key
        ) as is_stated_elsewhere
    from ordered
    inner join {{ ref('int_rows_typed') }} as typed on ordered.part_id = typed.part_id
    inner join {{ ref('int_leaves_sided') }} as leaves on typed.row_id = leaves.row_id
    where ordered.is_ledger and typed.has_account and typed.figure != 0
),

repeats as (
    select part_id
    from contested_lines
    group by part_id
    having count_if(is_stated_elsewhere) * 2 >= count(*)
),

-- A list of amendments is a later version, but too small to supersede the budget.
editions as (
    select
        contest,
        side,
        edition,
        {{ order | map('first') | join(', ') }},
        greatest(max(amount), sum(amount) filter (where is_ledger)) as size,
        size >= 0.4 * max(size) over (partition by contest, side) or is_preferred_file as is_whole
    from ordered
    group by contest, side, edition, {{ order | map('first') | join(', ') }}
),

latest as (
    select * from editions
    qualify row_number() over (partition by contest, side order by is_whole desc, edition desc) = 1
)

select
    ordered.*,
    repeats.part_id is not null as is_repeat,
    ordered.edition = latest.edition as is_latest,
    case
        when ordered.edition > latest.edition then 'too small to be the budget'
        when ordered.objection is not null then 'its ' || ordered.objection
        else {{ first_difference(order, 'latest', 'ordered') }}
    end as outranked_because,
    bool_or(is_latest)
        over (partition by ordered.contest, ordered.side, ordered.document_id)
        as is_in_latest_file
from ordered
inner join latest using (contest, side)
left join repeats on ordered.part_id = repeats.part_id
