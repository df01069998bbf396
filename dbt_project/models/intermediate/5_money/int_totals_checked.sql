-- Judge each total and unexplained row of the statements in use. One that sums no run of rows may
-- still repeat a sum stated elsewhere. Amounts are as printed.
{% set nearby_fences = 8 %}

with used as (
    select distinct
        statement_id,
        budget_id,
        is_target
    from {{ ref('int_parts_chosen') }}
    where is_chosen and statement_id in (
        select typed.statement_id from {{ ref('int_rows_typed') }} as typed
        where typed.kind != 'leaf'
    )
),

lines as (
    select
        typed.*,
        used.budget_id,
        used.is_target,
        leaves.chapter,
        sum(if(typed.kind = 'leaf', typed.figure, 0))
            over (partition by typed.statement_id, typed.side order by typed.row_id) as running_sum
    from {{ ref('int_rows_typed') }} as typed
    inner join used on typed.statement_id = used.statement_id
    left join {{ ref('int_leaves_sided') }} as leaves on typed.row_id = leaves.row_id
),

extents as (
    select
        statement_id,
        min(row_id) as first_row_id,
        max(row_id) as last_row_id,
        sum(abs(figure)) as size
    from lines
    where kind = 'leaf'
    group by statement_id
),

known_sums as (
    select
        statement_id,
        abs(figure) as figure
    from lines
    where is_linked
    union distinct
    -- A department's sides may interleave, so that neither total is of a run of rows.
    select
        statement_id,
        abs(running_sum - lag(running_sum, 1, 0) over in_order) as figure
    from lines
    where closes_a_department
    window in_order as (partition by statement_id, side order by row_id)
    union distinct
    select
        statement_id,
        abs(sum(figure)) as figure
    from lines
    where kind = 'leaf'
    group by grouping sets (
        (statement_id, side, outside_reason), (statement_id, left(chapter, 1)),
        (statement_id, left(chapter, 2)), (statement_id, left(chapter, 3))
    )
),

unlinked as (
    select * from lines
    where
        kind in ('total', 'unexplained')
        and not is_linked
        and figure != 0
        and outside_reason is null
),

repeating as (
    select unlinked.row_id
    from unlinked
    asof inner join known_sums
        on
            unlinked.statement_id = known_sums.statement_id
            and abs(unlinked.figure) + least(unlinked.step, 1) >= known_sums.figure
    where abs(unlinked.figure) - least(unlinked.step, 1) <= known_sums.figure
),

-- What the row most likely meant to sum: the shortest run of its side, ending at another total,
-- that comes within a fifth of it.
fences as (
    select
        statement_id,
        side,
        row_id,
        running_sum
    from lines
    where kind != 'leaf'
    union all
    select
        statement_id,
        side,
        unnest([min(row_id) - 1, max(row_id) + 1]) as row_id,
        unnest([0, arg_max(running_sum, row_id)]) as running_sum
    from lines
    group by statement_id, side
),

numbered_fences as (
    select
        *,
        row_number() over (partition by statement_id, side order by row_id) as place
    from fences
),

fences_by_sum as (
    select
        statement_id,
        side,
        running_sum,
        [min(place), max(place)] as places
    from numbered_fences
    group by statement_id, side, running_sum
),

-- Trying every fence would be quadratic. A row tries those near it, and those nearest in sum.
tries as (
    select
        unlinked.row_id,
        unnest(generate_series(own.place - {{ nearby_fences }}, own.place + {{ nearby_fences }}))
            as place
    from unlinked
    inner join numbered_fences as own using (statement_id, side, row_id)
    {% for hand, bound in [('-', '<='), ('-', '>='), ('+', '<='), ('+', '>=')] -%}
        union all
        select
            unlinked.row_id,
            unnest(far.places) as place
        from unlinked
        asof inner join fences_by_sum as far
            on
                unlinked.statement_id = far.statement_id
                and unlinked.side = far.side
                and unlinked.running_sum {{ hand }} unlinked.figure {{ bound }} far.running_sum
    {% endfor %}
),

nearest_fits as (
    select
        unlinked.row_id,
        sign(unlinked.row_id - fences.row_id)
        * (unlinked.running_sum - fences.running_sum) as run_sum
    from unlinked
    inner join tries on unlinked.row_id = tries.row_id
    inner join numbered_fences as fences using (statement_id, side, place)
    where unlinked.running_sum != fences.running_sum
    qualify row_number() over (
        partition by unlinked.row_id
        order by
            abs(run_sum / unlinked.figure - 1) > 0.2,
            fences.row_id > unlinked.row_id,
            if(abs(run_sum / unlinked.figure - 1) < 0.001, 0, abs(unlinked.row_id - fences.row_id)),
            fences.row_id
    ) = 1
)

select
    lines.row_id,
    lines.muni_id,
    lines.budget_id,
    lines.is_target,
    lines.statement_id,
    lines.side,
    lines.kind,
    lines.figure as printed_figure,
    coalesce(
        lines.figure - links.gap_0,
        if(repeating.row_id is null, nearest_fits.run_sum, lines.figure)
    ) as computed_figure,
    links.child_count,
    links.gap_0,
    [links.gap_1, links.gap_2, links.gap_3] as witness_gaps,
    links.disagreeing_columns,
    case
        when lines.is_linked then 'adds up'
        when repeating.row_id is not null then 'repeats a sum'
        when side_totals.row_id is not null then 'checked against the whole side'
        when
            lines.is_unlabelled
            and lines.row_id not between extents.first_row_id and extents.last_row_id
            and abs(lines.figure) < 0.001 * extents.size then 'stray'
        else 'fails'
    end as outcome
from lines
inner join extents on lines.statement_id = extents.statement_id
left join {{ ref('int_totals_linked') }} as links on lines.row_id = links.row_id and lines.is_linked
left join {{ ref('int_side_totals') }} as side_totals on lines.row_id = side_totals.row_id
left join repeating on lines.row_id = repeating.row_id
left join nearest_fits on lines.row_id = nearest_fits.row_id
where lines.is_linked or lines.row_id in (select unlinked.row_id from unlinked)
