{#
    One pass over the rows that may be totals or leaves. Those that the evidence shows to be totals
    stop being counted, which lets the next pass find the totals above them. A statement in which no
    row `has_changed` would give what it gave before, so it is passed over.
#}
{% macro settle_open_rows(previous) -%}
with earlier as not materialized (select * from {{ previous }}),

changed as (
    select
        statement_id,
        count_if(presumed = 'total' and is_bold) as bold_totals,
        bool_or(presumed = 'open' and not is_total) as has_open_rows
    from earlier
    group by statement_id
    having bool_or(has_changed)
),

unsettled as (
    select * replace (presumed = 'open' and not is_total or presumed = 'total' as is_sought)
    from earlier
    inner join changed using (statement_id)
    where has_open_rows
),

{{ find_spans('unsettled') }},

proven as (
    select spans.row_id
    from spans
    inner join unsettled using (row_id)
    where
        unsettled.presumed = 'open'
        and spans.agreeing_columns > 0
        and case
            when unsettled.looks_like_total or spans.stands_out
                then spans.disagreeing_columns = 0 or spans.child_count > 1 and not unsettled.is_counted
                    or spans.agreeing_columns > spans.disagreeing_columns
            when spans.disagreeing_columns > 0 then false
            when unsettled.is_bold and spans.child_count > 1 then true
            {#- One column's arithmetic alone never turns a leaf into a total. #}
            when spans.agreeing_columns < 2 then false
            {#- In a long book some small line equals its neighbours, where the totals are bold. #}
            when
                unsettled.bold_totals >= 10 and not unsettled.is_bold
                and abs(unsettled.figure_0) < 1000 * unsettled.step_0
                then false
            else spans.child_count > 1 or spans.habit_strength >= 3 and not exists (
                select 1 from habits
                where habits.statement_id = spans.statement_id and habits.habit_strength > spans.habit_strength
            )
        end
),

vouched as (
    select distinct unnest(range(spans.first_row_id, spans.last_row_id + 1)) as row_id
    from spans
    inner join unsettled using (row_id)
    where (unsettled.presumed = 'total' or spans.row_id in (select row_id from proven)) and spans.agreeing_columns > 0
)

select
    earlier.* replace (
        earlier.is_total or proven.row_id is not null as is_total,
        earlier.is_counted and proven.row_id is null as is_counted,
        if(changed.statement_id is null, earlier.is_in_a_sum, vouched.row_id is not null) as is_in_a_sum,
        proven.row_id is not null as has_changed
    )
from earlier
left join changed on earlier.statement_id = changed.statement_id
left join proven on earlier.row_id = proven.row_id
left join vouched on earlier.row_id = vouched.row_id
{%- endmacro %}
