-- The weighed rows, with each repaired figure in place of what was read.
{{ config(materialized='view') }}

select
    weighed.* replace (
        coalesce(cast(repairs.figure as double), weighed.figure_0) as figure_0,
        weighed.is_zero and coalesce(repairs.figure = 0, true) as is_zero
    )
from {{ ref('int_rows_weighed') }} as weighed
left join {{ ref('int_figures_repaired') }} as repairs on weighed.row_id = repairs.row_id
