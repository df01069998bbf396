{# Money that may or may not belong to a figure leaves it in doubt once it passes 1% of it. #}
{% macro is_negligible(doubtful, amount) -%}
    coalesce({{ doubtful }}, 0) <= 0.01 * abs({{ amount }})
{%- endmacro %}

{# The same on DuckDB and PostgreSQL, and null where there is nothing to divide by. #}
{% macro ratio(part, whole) -%}
    cast({{ part }} as double precision) / nullif(cast({{ whole }} as double precision), 0)
{%- endmacro %}

{# What every analysis table says of an amount. The query must join `budget`, and the budget's
   `muni_year` as `muni`. #}
{% macro measures(amount, side) -%}
    try_cast({{ amount }} as decimal(18, 2)) as amount,
    {{ ratio(amount, "if(" ~ side ~ " = 'income', budget.income_total, budget.expense_total)") }}
        as share,
    {{ ratio(amount, 'muni.population') }} as per_resident,
    muni.population_year,
    budget.status = 'processed_success' as is_verified,
    budget.is_sample,
    budget.version
{%- endmacro %}

{# As a decimal first: of a double, PostgreSQL rounds a half to the even side and DuckDB upwards. #}
{% macro whole_shekels(amount) -%}
    cast(round(cast({{ amount }} as decimal(26, 4))) as decimal(24, 2))
{%- endmacro %}
