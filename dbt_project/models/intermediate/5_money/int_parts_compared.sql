-- Mark the ledger parts that repeat a fuller one, and the parts of the latest edition.
with ordered as (
    select
        parts.*,
        row_number() over (
            partition by parts.contest, parts.side
            order by
                parts.is_wanted desc,
                parts.line_count desc,
                documents.processed_at desc,
                parts.part_id asc
        ) as fullness
    from {{ ref('int_parts') }} as parts
    inner join {{ ref('stg_documents') }} as documents on parts.document_id = documents.document_id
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
        greatest(max(amount), sum(amount) filter (where is_ledger)) as size,
        size >= 0.4 * max(size) over (partition by contest, side) or edition >= 90 as is_whole
    from ordered
    group by contest, side, edition
),

latest as (
    select
        contest,
        side,
        coalesce(max(edition) filter (where is_whole), max(edition)) as edition
    from editions
    group by contest, side
)

select
    ordered.*,
    repeats.part_id is not null as is_repeat,
    ordered.edition = latest.edition as is_latest,
    bool_or(is_latest)
        over (partition by ordered.contest, ordered.side, ordered.document_id)
        as is_in_latest_file
from ordered
inner join latest using (contest, side)
left join repeats on ordered.part_id = repeats.part_id
