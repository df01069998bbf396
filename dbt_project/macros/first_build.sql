{#
    `munibudget build` makes each relation in a database that lacks it, so there is nothing to rename,
    back up or drop, which is most of dbt's work on a small model. All else takes dbt's own way.
#}
{% macro is_plain_first_build() %}
    {% set extras = ['grants', 'indexes', 'persist_docs', 'sql_header'] %}
    {{ return(
        load_cached_relation(this) is none
        and model.get('language', 'sql') == 'sql'
        and not (pre_hooks or post_hooks)
        and not model.config.items() | selectattr(0, 'in', extras) | selectattr(1) | list
    ) }}
{% endmacro %}

{% macro create_in_one_step(type, create_sql) %}
    {% call statement('main') %}{{ create_sql }}{% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{% endmacro %}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if not is_plain_first_build() %}
        {{ return(dbt.materialization_table_duckdb()) }}
    {% endif %}
    {{ return(create_in_one_step('table', create_table_as(false, this, sql))) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {% if not is_plain_first_build() %}
        {{ return(dbt.materialization_view_default()) }}
    {% endif %}
    {{ return(create_in_one_step('view', create_view_as(this, sql))) }}
{% endmaterialization %}

{# dbt reads a seed in Python only to guess its types, so one that states them all is spared that. #}
{% materialization seed, adapter='duckdb' %}
    {% set types = config.get('column_types') %}
    {% if not types or not is_plain_first_build() %}
        {{ return(dbt.materialization_seed_default()) }}
    {% endif %}
    {% set rows %}
        read_csv(
            '{{ adapter.escape_sql_string(adapter.get_seed_file_path(model)) | replace('[', '[[]') }}',
            header = true, delim = '{{ config.get('delimiter') }}',
            quote = '"', escape = '"', all_varchar = true,
            nullstr = ['', 'null', 'NULL', 'Null'], types = {{ tojson(types) }}
        )
    {% endset %}
    {% set header = adapter.get_column_schema_from_query('select * from ' ~ rows) %}
    {% if header | length > types | length %}
        {{ return(dbt.materialization_seed_default()) }}
    {% endif %}
    {% do store_result('agate_table', response='OK') %}
    {{ return(create_in_one_step('table', 'create table ' ~ this ~ ' as select * from ' ~ rows)) }}
{% endmaterialization %}
