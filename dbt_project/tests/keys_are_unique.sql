-- Each mart has one row for each key, and none without.
{% set keys = [
    ('muni', 'muni_id'),
    ('classification_code', 'code'),
    ('budget', 'id'),
    ('budget', '[muni_id, fiscal_year]'),
    ('budget_line_item', 'id'),
    ('budget_history', 'id'),
    ('budget_finding', 'id'),
    ('budget_claim', '(budget_id, claim)'),
    ('budget_column', '(budget_id, category, fiscal_year_value, amount_type, version)'),
    ('budget_document', '(muni_id, document_stem, fiscal_year)'),
    ('official_figure', '(muni_id, fiscal_year, measure)'),
    ('muni_year', '(muni_id, fiscal_year)'),
] %}

{% for mart, key in keys %}
    select
        '{{ mart }}' as mart,
        cast({{ key }} as varchar) as key_value
    from {{ ref(mart) }}
    group by {{ key }}
    having count(*) > 1 or key_value is null
    {{ 'union all' if not loop.last }}
{% endfor %}
