{# A pattern for the project's seed files, wherever dbt was started. #}
{% macro seed_files() -%}
    {%- set root = adapter.config.project_root if adapter is defined else '.' -%}
    '{{ root | replace("'", "''") | replace('[', '[[]') }}/seeds/**/*.csv'
{%- endmacro %}
