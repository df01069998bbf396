-- Gather what each line's label and departments say of it. Depth 0 is the label, and 1 the nearest
-- department.
with lines as (
    select
        named.*,
        coded.classification_code as printed_code,
        coded.code_source,
        coded.form_line,
        coalesce(left(coded.classification_code, 2), '') as chapter,
        if(coded.code_source = 'account', accounts.chapter, null) as section,
        if(coded.code_source = 'account', accounts.account_key, null) as account_key,
        accounts.kind_code
    from {{ ref('int_lines_named') }} as named
    inner join {{ ref('int_rows_coded') }} as coded on named.row_id = coded.row_id
    inner join {{ ref('int_accounts_read') }} as accounts on named.row_id = accounts.row_id
),

phrases as (
    select
        spoken.row_id,
        spoken.depth,
        understood.role,
        understood.meaning,
        understood.chapter,
        understood.chapter = spoken.chapter as fits,
        coalesce(starts_with(spoken.kind_code, understood.kind), understood.kind is null)
        and coalesce({{ is_under('spoken.printed_code', 'understood.only_under') }}, true)
        and not coalesce({{ is_under('spoken.printed_code', 'understood.not_under') }}, false)
        -- A unit that spans chapters does not say which of them a line is in.
        and not list_contains(spoken.broad_titles, spoken.wording) as applies
    from (
        select
            *,
            unnest(list_prepend(label, titles)) as wording,
            unnest(range(len(titles) + 1)) as depth
        from lines
    ) as spoken
    inner join {{ ref('int_wordings_understood') }} as understood using (muni_id, side, wording)
),

said as (
    select
        row_id,
        depth,
        bool_or(fits) as fits,
        list(chapter) filter (where chapter is not null and (applies or role != 'money'))
            as chapters,
        list(meaning) filter (where role = 'money' and applies) as money_codes,
        list(meaning) filter (where role = 'service' and applies) as service_codes,
        list(distinct meaning) filter (where role = 'ministry') as ministries,
        list(distinct meaning) filter (where role = 'nature') as natures
    from phrases
    group by row_id, depth
),

agreed as (
    select
        *,
        service_codes is not null as names_a_service,
        {{ shared_code('money_codes') }} as money_code,
        {{ shared_code('service_codes') }} as service_code
    from said
),

heard as (
    select
        row_id,
        bool_or(fits) as fits,
        nullif(list_sort(list_distinct(flatten(list(chapters)))), []) as chapters,
        flatten(list(service_codes)) as service_codes,
        min(money_code) filter (where depth = 0) as money_code,
        min(service_code) filter (where depth = 0 and not fits) as label_code,
        -- The nearest department that bears out the chapter, or names a service, speaks for all.
        arg_min_null(if(fits, null, service_code), depth)
        filter (where depth > 0 and (fits or names_a_service)) as department_code,
        min(ministries[1]) filter (where depth = 0 and len(ministries) = 1) as named_ministry,
        bool_or(depth = 0 and list_contains(natures, 'wages')) as names_wages,
        arg_min(if(len(natures) = 1, natures[1], 'unknown'), depth)
        filter (where natures is not null) as named_nature
    from agreed
    group by row_id
)

select
    lines.* exclude (titles, broad_titles),
    coalesce(heard.fits, false) as fits,
    heard.* exclude (row_id, fits)
from lines
left join heard using (row_id)
