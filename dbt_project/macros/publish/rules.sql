{#
    A table's rules are its constraints and indexes. Each of ours has its definition as its comment,
    after "munibudget: ". So an edited rule is seen and applied, and a user's own are left alone.
#}
{% macro wanted_rules(table) %}
    {% set rules = {} %}
    {% if table.key %}
        {% do rules.update({(table.name ~ '_pkey')[:63]: 'primary key (' ~ table.key ~ ')'}) %}
    {% endif %}
    {% for name, definition in table.meta.get('constraints', {}).items() %}
        {% do rules.update({(table.name ~ '_' ~ name)[:63]: definition | trim}) %}
    {% endfor %}
    {% for test in graph.nodes.values()
        if test.attached_node == table.mart.unique_id
        and (test.test_metadata or {}).get('name') == 'closed_vocabularies' %}
        {% for column, words in test.test_metadata.kwargs.vocabularies.items() %}
            {% do rules.update({
                (table.name ~ '_' ~ column ~ '_check')[:63]:
                'check ("' ~ column ~ '" in (' ~ "'" ~ words | join("', '") ~ "'))"
            }) %}
        {% endfor %}
    {% endfor %}
    {% if table.budget_column and table.budget_column != table.key %}
        {% do rules.update({(table.name ~ '_by_budget')[:63]: 'index (' ~ table.budget_column ~ ')'}) %}
    {% endif %}
    {% for name, columns in table.meta.get('indexes', {}).items() %}
        {% do rules.update({(table.name ~ '_' ~ name)[:63]: 'index ' ~ columns | trim}) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}

{% macro present_rules(table) %}
    {% set query %}
        select name, substr(note, length('munibudget: ') + 1) from (
            select conname as name, obj_description(oid, 'pg_constraint') as note
            from pg_constraint where conrelid = {{ oid_of(table.name) }}
            union all
            select relname, obj_description(oid, 'pg_class')
            from pg_index inner join pg_class on indexrelid = oid
            where indrelid = {{ oid_of(table.name) }}
        ) as rules
        where note like 'munibudget: %'
    {% endset %}
    {{ return({} if table.is_new else pairs_of(query)) }}
{% endmacro %}

{# Returns the rules that the table then lacks. #}
{% macro drop_changed_rules(table) %}
    {% set missing = wanted_rules(table) %}
    {% for name, definition in present_rules(table).items() %}
        {% if missing.get(name) == definition %}
            {% do missing.pop(name) %}
        {% elif definition.startswith('index ') %}
            {% do run_sql('drop index "' ~ name ~ '"') %}
        {% else %}
            {% do run_sql('alter table "' ~ table.name ~ '" drop constraint "' ~ name ~ '"') %}
        {% endif %}
    {% endfor %}
    {{ return(missing) }}
{% endmacro %}

{% macro add_rules(table) %}
    {% set not_null = first_column(
        'select attname from pg_attribute where attnotnull and attrelid = ' ~ oid_of(table.name)
    ) %}
    {% set alterations, others = [], [] %}
    {% for column in table.meta.get('required', []) if column not in not_null %}
        {% do alterations.append('alter "' ~ column ~ '" set not null') %}
    {% endfor %}
    {% for name, definition in table.missing_rules.items() %}
        {% set on_table = '"' ~ name ~ '" on "' ~ table.name ~ '"' %}
        {% set is_noted = ' is ' ~ text_literal('munibudget: ' ~ definition) %}
        {% if definition.startswith('index ') %}
            {% do others.append('create index ' ~ on_table ~ definition.removeprefix('index')) %}
            {% do others.append('comment on index "' ~ name ~ '"' ~ is_noted) %}
        {% else %}
            {% do alterations.append('add constraint "' ~ name ~ '" ' ~ definition) %}
            {% do others.append('comment on constraint ' ~ on_table ~ is_noted) %}
        {% endif %}
    {% endfor %}
    {# In one statement, all the checks share one scan. #}
    {% if alterations %}
        {% do run_sql('alter table "' ~ table.name ~ '" ' ~ alterations | join(', ')) %}
    {% endif %}
    {% if others %}
        {% do run_sql(others | join('; ')) %}
    {% endif %}
{% endmacro %}
