-- Repair a scanned figure of the main column when OCR also saw another value there, and that value
-- alone makes a printed total add up. Each other reading is tried in a copy of its statement.
{% set most_rows_tried = 1000000 %}

with candidates as (
    select
        amounts.muni_id,
        amounts.statement_id,
        amounts.row_id,
        amounts.column_index,
        amounts.text as was,
        offered.text as reading,
        offered.figure
    from {{ ref('int_amounts_parsed') }} as amounts
    inner join {{ ref('int_numbers_read') }} as offered using (row_id, column_index)
    where
        amounts.slot = 0
        and offered.reading_number > 0
        and offered.figure is not null
        and offered.figure is distinct from amounts.figure
    qualify row_number() over (partition by amounts.row_id, offered.figure order by reading) = 1
),

statements as (
    select
        statement_id,
        count(*) as row_count,
        min(row_id) as first_row_id,
        arg_min(if(is_counted, 'above', 'below'), row_id)
        filter (where not is_zero and (is_counted or named_side is not null)) as usual_children
    from {{ ref('int_rows_weighed') }}
    semi join candidates using (statement_id)
    group by statement_id
),

-- A reading left untried might be a rival, so a statement with too many gets no repair at all.
affordable as (
    select candidates.*
    from candidates
    inner join statements using (statement_id)
    qualify
        count(*) over (partition by statement_id) * statements.row_count <= {{ most_rows_tried }}
),

trials as (
    select
        *,
        row_number() over (order by statement_id, row_id, figure) as trial_id
    from (
        select * from affordable
        union all by name
        -- The statement as it was read.
        select distinct statement_id from affordable
    ) as with_originals
),

copies as (
    select
        weighed.* replace (
            trials.trial_id as statement_id,
            trials.trial_id * {{ most_rows_tried }} * 10 + weighed.row_id - statements.first_row_id
                as row_id,
            if(weighed.row_id = trials.row_id, trials.figure, weighed.figure_0) as figure_0,
            if(weighed.row_id = trials.row_id and trials.figure != 0, false, weighed.is_zero)
                as is_zero,
            not weighed.is_counted and weighed.presumed != 'aside' as is_sought
        ),
        weighed.row_id as own_row_id,
        statements.usual_children
    from trials
    inner join statements on trials.statement_id = statements.statement_id
    inner join
        {{ ref('int_rows_weighed') }} as weighed
        on trials.statement_id = weighed.statement_id
),

{{ find_spans('copies') }},

-- How well each total adds up in each trial: 2 exactly, 1 within rounding, 0 not at all.
fits as (
    select
        trials.trial_id,
        trials.statement_id,
        trials.row_id is null as is_as_read,
        copies.own_row_id as total_row_id,
        case
            when spans.row_id is null then 0
            -- Where the sides are equal, the total of one fits the lines of the other.
            when copies.named_side is not null and spans.children != copies.usual_children then 0
            -- The other columns may be misread too, and four digits do not agree by chance.
            when
                abs(spans.gap_0) < 0.011 and (
                    spans.agreeing_columns >= spans.disagreeing_columns
                    or abs(copies.figure_0) >= 1000 * copies.step_0
                )
                then 2
            when spans.agreeing_columns > spans.disagreeing_columns then 1
            else 0
        end as fit,
        fit = 1 or fit = 2 and spans.disagreeing_columns = 0 and greatest(
            {% for slot in range(1, 4) -%}
                if(copies.figure_{{ slot }} is null, 0, abs(spans.gap_{{ slot }})),
            {% endfor -%}
            0
        ) >= 0.011 as is_rounded
    from copies
    inner join trials on copies.statement_id = trials.trial_id
    left join spans on copies.row_id = spans.row_id
    where copies.is_sought
),

-- A reading that spoils one sum to mend another is not the true one.
gains as (
    select
        tried.trial_id,
        tried.total_row_id,
        as_read.fit as old_fit,
        bool_or(tried.is_rounded) over trial as document_rounds
    from fits as tried
    inner join fits as as_read on tried.total_row_id = as_read.total_row_id and as_read.is_as_read
    where not tried.is_as_read
    window trial as (partition by tried.trial_id)
    qualify tried.fit > as_read.fit and bool_and(tried.fit >= as_read.fit) over trial
),

counted as (
    select
        *,
        count(*) over (partition by trial_id) as totals_mended
    from gains
),

-- A rival mends the same total, and at least as many in all.
contested as (
    select
        *,
        count(*) over (partition by total_row_id order by totals_mended desc) > 1 as has_rival
    from counted
),

-- Where sums are rounded, one that was near enough already proves nothing by becoming exact.
proven as (
    select
        trial_id,
        min(total_row_id) as total_row_id
    from contested
    group by trial_id
    having not bool_or(has_rival) and bool_or(old_fit = 0 or not document_rounds)
)

select
    trials.row_id,
    trials.muni_id,
    trials.column_index,
    trials.was,
    trials.reading,
    trials.figure,
    proven.total_row_id
from proven
inner join trials on proven.trial_id = trials.trial_id
qualify count(*) over (partition by trials.row_id) = 1
