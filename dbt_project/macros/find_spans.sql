{#
    For each sought row, find the run of counted rows beside it that adds up to its figure.

    `rows` names a relation like int_rows_weighed. A run's sum is a difference of running sums, so
    runs are found by a join on buckets of the running sum, with no recursion. The main column
    must agree; the three witness columns rank the runs that do. Defines the CTE `spans`.

    Zeros and offsets bring the running sum back to one bucket again and again. So that the cost
    stays linear, a row tries only three kinds of end: the nearest in its buckets, the nearest of
    those that follow a possible total, where a run most likely begins, and the nearest exact one.
#}
{% macro find_spans(rows, nearest_ends=12) -%}
running as (
    select
        row_id,
        statement_id,
        is_counted,
        is_sought,
        is_bold,
        indent,
        {%- for slot in range(4) %}
        figure_{{ slot }},
        step_{{ slot }},
        if(is_counted, coalesce(figure_{{ slot }}, 0), 0) as own_{{ slot }},
        sum(own_{{ slot }}) over so_far as sum_{{ slot }},
        {%- endfor %}
        cast(is_counted and not is_zero as integer) as own_count,
        sum(own_count) over so_far as counted,
        count_if(is_sought or not is_counted) over so_far as breaks,
        2 * {{ rounding_allowance('count(*) over whole', 'step_0') }} + 1 as bucket_width,
        {%- for direction in ['above', 'below'] %}
        {{ nearest('if(is_counted, {\'is_bold\': is_bold, \'indent\': indent, \'row_id\': row_id}, null)', direction) }}
            as leaf_{{ direction }},
        {%- endfor %}
    from {{ rows }}
    where statement_id in (select seeking.statement_id from {{ rows }} as seeking where seeking.is_sought)
    window
        so_far as (partition by statement_id order by row_id rows unbounded preceding),
        whole as (partition by statement_id)
),

{# Sums as they stand at the run's two ends: before a row, or after it. #}
marks as (
    select
        running.*,
        ends.children,
        cast(ends.children = 'above' as integer) as is_before,
        if(ends.children = 'above', 1, -1) as towards,
        {%- for slot in range(4) %}
        sum_{{ slot }} - is_before * own_{{ slot }} as mark_{{ slot }},
        {%- endfor %}
        counted - is_before * own_count as mark_count,
        towards * row_id as position
    from running
    cross join (values ('above'), ('below')) as ends (children)
),

{# A run never begins with a zero, unless it is that one line. #}
far_ends as (
    select
        row_id,
        statement_id,
        children,
        position,
        breaks != lag(breaks, 1, -1) over (partition by statement_id, children order by position)
            as follows_a_break,
        unnest([
            {{ bucket_key('floor(mark_0 / bucket_width)', 'follows_a_break') }},
            {{ exact_key('0') }}
        ]) as sum_key
    from marks
    where own_count = 1
),

numbered_ends as (
    select *, row_number() over (partition by sum_key order by position) as end_number from far_ends
),

probes as (
    select
        row_id,
        children,
        position,
        (mark_0 - towards * coalesce(figure_0, 0)) / bucket_width as bucket,
        unnest(list_distinct([
            {%- for half in ['- 0.5', '+ 0.5'] %}{% for follows_a_break in ['true', 'false'] %}
            {'sum_key': {{ bucket_key('floor(bucket ' ~ half ~ ')', follows_a_break) }}, 'reach': {{ nearest_ends }}},
            {%- endfor %}{% endfor %}
            {'sum_key': {{ exact_key('towards') }}, 'reach': 1}
        ]), recursive := true)
    from marks
    where is_sought
),

tries as (
    select
        probes.row_id,
        probes.children,
        probes.sum_key,
        unnest(range(nearest.end_number, greatest(nearest.end_number - probes.reach, 0), -1)) as end_number
    from probes
    asof join numbered_ends as nearest on probes.sum_key = nearest.sum_key and probes.position > nearest.position
),

runs as (
    select tries.row_id, tries.children, numbered_ends.row_id as far_row_id
    from tries
    inner join numbered_ends using (sum_key, end_number)
    union distinct
    select row_id, children, if(children = 'above', leaf_above, leaf_below)['row_id']
    from marks
    where is_sought
),

matches as (
    select
        total.row_id,
        total.statement_id,
        total.children,
        if(total.children = 'above', far.row_id, total.row_id + 1) as first_row_id,
        if(total.children = 'above', total.row_id - 1, far.row_id) as last_row_id,
        total.towards * (total.mark_count - far.mark_count) as child_count,
        if(total.children = 'above', total.leaf_above, total.leaf_below) as nearest_child,
        {%- for slot in range(4) %}
        coalesce(total.figure_{{ slot }}, 0) - total.towards * (total.mark_{{ slot }} - far.mark_{{ slot }})
            as gap_{{ slot }},
        abs(gap_{{ slot }}) <= 0.011
        + if(child_count > 1, {{ rounding_allowance('child_count', 'total.step_' ~ slot) }}, 0)
            as fits_{{ slot }},
        {%- endfor %}
        {#- A small figure fits by chance, and a figure repeated across columns proves no more. #}
        list_unique([
            {%- for slot in range(4) %}
            if(fits_{{ slot }} and abs(total.figure_{{ slot }}) > 25 * abs(gap_{{ slot }}) + 0.011, total.figure_{{ slot }}, null),
            {%- endfor %}
        ]) as agreeing_columns,
        {% for slot in range(1, 4) -%}
        cast(total.figure_{{ slot }} is not null and not fits_{{ slot }} as integer){{ ' + ' if not loop.last }}
        {%- endfor %} as disagreeing_columns,
        (total.is_bold and not nearest_child['is_bold']) or total.indent < nearest_child['indent'] - 0.4
            as stands_out
    from runs
    inner join marks as total on runs.row_id = total.row_id and runs.children = total.children
    inner join marks as far on runs.far_row_id = far.row_id and runs.children = far.children
    where fits_0
),

{# Income often equals expense, so a total may fit on both hands. The table's habit decides. #}
habits as (
    select statement_id, children, count(distinct row_id) as habit_strength
    from matches
    where agreeing_columns > 0 and (child_count > 1 or stands_out)
    group by statement_id, children
),

spans as (
    select matches.*, coalesce(habits.habit_strength, 0) as habit_strength
    from matches
    left join habits using (statement_id, children)
    qualify row_number() over (
        partition by matches.row_id
        order by
            disagreeing_columns,
            coalesce(habits.habit_strength, 0) desc,
            matches.children,
            round(abs(gap_0), 2),
            last_row_id - first_row_id
    ) = 1
)
{%- endmacro %}

{# Keys only propose runs, which are then checked, so two that collide do no harm. #}
{% macro bucket_key(bucket, follows_a_break) -%}
    hash(statement_id, children, {{ follows_a_break }}, cast({{ bucket }} as hugeint))
{%- endmacro %}

{# All four sums at a row, less its own figures times `factor`. #}
{% macro exact_key(factor) -%}
    hash(
        statement_id, children
        {%- for slot in range(4) %},
        cast(100 * (mark_{{ slot }} - {{ factor }} * coalesce(figure_{{ slot }}, 0)) as hugeint)
        {%- endfor %}
    )
{%- endmacro %}
