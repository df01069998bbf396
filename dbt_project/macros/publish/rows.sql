{# Old rows go children first, and new rows come parents first, so every foreign key holds. #}
{% macro replace_rows(tables) %}
    {% for table in tables | reverse if not table.is_new %}
        {% if table.budget_column %}
            {# As an array, the ids find their rows by index. #}
            {% do delete_rows(
                table,
                table.budget_column ~ ' = any(array(select budget_id from munibudget_landing_budget))'
            ) %}
        {% elif not table.key %}
            {% do delete_rows(table, 'true') %}
        {% endif %}
    {% endfor %}

    {% for table in tables %}
        {% do write_rows(table) %}
    {% endfor %}

    {# Reference rows go last, when it is known which the budgets still need. #}
    {% for table in tables | reverse if table.key and not table.budget_column %}
        {% do delete_rows(table, table.meta.get('retire_if', 'true')) %}
    {% endfor %}
{% endmacro %}

{# A row whose key comes again stays, for `write_rows` to update. #}
{% macro delete_rows(table, condition) %}
    {% call statement() %}
        delete from "{{ table.name }}"
        {% if table.key %}
            where ({{ table.key }}) in (
                select {{ table.key }} from "{{ table.name }}" where {{ condition }}
                except select {{ table.key }} from {{ table.incoming }}
            )
        {% else %}
            where {{ condition }}
        {% endif %}
    {% endcall %}
{% endmacro %}

{# An update checks only the foreign keys that change, so it takes a third of an insert's time. #}
{% macro write_rows(table) %}
    {% set columns = '"' ~ table.columns | join('", "') ~ '"' %}
    {% set new_values = 'excluded."' ~ table.columns | join('", excluded."') ~ '"' %}
    {% call statement('insert') %}
        insert into "{{ table.name }}" as stored ({{ columns }})
        select {{ columns }} from {{ table.incoming }}
        {% if table.key and not table.is_new %}
            on conflict ({{ table.key }}) do update set ({{ columns }}) = row({{ new_values }})
            {# A line's id is its position, so what a user noted beside it was of another line. #}
            {% if table.budget_column and table.budget_column != table.key %}
                {% for column in column_types(table.name) if column not in table.columns %}
                    , "{{ column | replace('"', '""') }}" = default
                {% endfor %}
            {% endif %}
            where (stored."{{ table.columns | join('", stored."') }}") is distinct from ({{ new_values }})
        {% endif %}
    {% endcall %}
    {% do refresh_statistics(table.name, load_result('insert').response.rows_affected) %}
{% endmacro %}

{# Autovacuum would do this too, but only after readers had met the new rows with old plans. #}
{% macro refresh_statistics(name, written_count) %}
    {% if written_count > 0 and first_column(
        'select 1 from pg_class where oid = ' ~ oid_of(name) ~ ' and reltuples / 10 < ' ~ written_count
    ) %}
        {% do run_sql('analyze "' ~ name ~ '"') %}
    {% endif %}
{% endmacro %}
