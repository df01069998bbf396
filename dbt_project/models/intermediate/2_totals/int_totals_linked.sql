-- Link each total to the run of rows that adds up to it. A total that has none is not listed.
with {{ find_spans(ref('int_rows_settled')) }},

first_leaves as (
    select
        statement_id,
        min(row_id) as first_leaf_id
    from {{ ref('int_rows_settled') }}
    where is_counted and not is_zero
    group by statement_id
),

-- Two totals of different sides cannot share their leaves. The one that looks the way that the
-- statement's first side total does keeps them.
side_totals as (
    select
        row_id,
        statement_id,
        named_side,
        if(first_leaf_id <= min(row_id) over (partition by statement_id), 'above', 'below')
            as usual_children
    from {{ ref('int_rows_settled') }}
    left join first_leaves using (statement_id)
    where is_total and named_side is not null
),

side_spans as (
    select
        spans.*,
        side_totals.named_side,
        side_totals.usual_children
    from spans
    inner join side_totals on spans.row_id = side_totals.row_id
),

usurpers as (
    select one.row_id
    from side_spans as one
    inner join side_spans as other
        on one.statement_id = other.statement_id and one.named_side != other.named_side
    where
        one.children != one.usual_children
        and other.children = other.usual_children
        and one.first_row_id <= other.last_row_id
        and other.first_row_id <= one.last_row_id
)

select
    spans.row_id,
    settled.muni_id,
    spans.statement_id,
    spans.children,
    spans.first_row_id,
    spans.last_row_id,
    cast(spans.child_count as integer) as child_count,
    {% for slot in range(4) -%}
        if(settled.figure_{{ slot }} is not null, round(spans.gap_{{ slot }}, 3), null)
            as gap_{{ slot }},
    {% endfor -%}
    spans.disagreeing_columns
from spans
inner join {{ ref('int_rows_settled') }} as settled on spans.row_id = settled.row_id
anti join usurpers on spans.row_id = usurpers.row_id
