-- A ledger whose account column gives no codes. Its totals may be right, but its chapters are not.
with printed as (
    select distinct gathered.row_id
    from {{ ref('int_cells_corrected') }} as cells
    inner join {{ ref('int_rows_gathered') }} as gathered
        using (document_id, table_number, row_index)
    inner join {{ ref('stg_columns') }} as cols
        on gathered.panel_id = cols.panel_id and cells.column_index = cols.column_index
    where if(cols.role in ('account', 'account_part'), regexp_matches(cells.text, '[\d#]'), false)
),

lines as (
    select
        parts.budget_id,
        accounts.muni_id,
        accounts.row_id,
        accounts.statement_id,
        accounts.account_number,
        accounts.has_lost_digits,
        accounts.is_foreign,
        typed.figure * parts.multiplier as amount,
        accounts.account_form is not null as has_code
    from {{ ref('int_rows_typed') }} as typed
    inner join {{ ref('int_parts_chosen') }} as parts on typed.part_id = parts.part_id
    inner join {{ ref('int_accounts_read') }} as accounts on typed.row_id = accounts.row_id
    inner join printed on typed.row_id = printed.row_id
    where parts.is_chosen and parts.is_target and typed.kind = 'leaf'
),

lost_digits as (
    select
        muni_id,
        budget_id,
        'warning' as severity,
        'lost_digits' as kind,
        count(*) || ' account numbers were rounded, such as '
        || left(arg_min(account_number, row_id), 20)
        || ', so their chapters are known only in part. Export the file again with the account'
        || ' column as text.' as message,
        min(row_id) as row_id,
        sum(amount) as amount
    from lines
    where has_lost_digits
    group by muni_id, budget_id
),

unreadable as (
    select
        muni_id,
        budget_id,
        'warning' as severity,
        'unreadable_accounts' as kind,
        if(
            bool_or(is_foreign),
            'The account column does not follow the Ministry''s chart',
            'The account column cannot be read'
        )
        || ', so its lines are coded by their labels alone. Supply a file with the accounts, or'
        || ' accept this in overrides.yml.' as message,
        min(row_id) filter (where not has_code) as row_id,
        sum(amount) filter (where not has_code) as amount
    from lines
    group by muni_id, budget_id, statement_id
    having count_if(not has_code) >= greatest(5, count(*) * 0.5)
)

select * from lost_digits
union all by name
select * from unreadable
