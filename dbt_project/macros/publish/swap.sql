{#
    All that a publish changes, in the caller's transaction. Tables are never rebuilt, which would
    drop users' views and grants. Unless a definition changes, no lock here blocks a reader.
#}
{% macro swap(publication_query) %}
    {% set steps = run_query(
        'select kind, name, query from munibudget_landing_step order by position'
    ).rows %}
    {% do create_bookkeeping(publication_query) %}
    {% for step in steps if step.kind == 'migration' %}
        {% do run_sql(step.query) %}
    {% endfor %}
    {% set known = known_relations() %}
    {% set is_new_project = not first_column(
        'select 1 from munibudget_publication natural join (select project_key from munibudget_landing_run) as run'
    ) %}
    {% set is_forced = first_column('select is_forced from munibudget_landing_run')[0] %}

    {# A model is staged after those it depends on, so parents come first. #}
    {% set tables = [] %}
    {% for step in steps if step.kind == 'table' %}
        {% set table = table_of(graph.nodes[step.name], step.query, known, steps) %}
        {% do tables.append(table) %}
        {% do table.update(columns=define_columns(table)) %}
        {% do table.update(missing_rules=drop_changed_rules(table)) %}
    {% endfor %}

    {% do replace_rows(tables | selectattr('is_written') | list) %}

    {# Rules come after the rows: one check of a new table is far quicker than one for each row. #}
    {% for table in tables %}
        {% do add_rules(table) %}
        {% do register(table.name, table.fingerprint) %}
        {% if table.is_new or is_new_project %}
            {% do comment_on('table', table.name, table.mart, table.columns) %}
        {% endif %}
    {% endfor %}
    {% do define_views(steps, known, is_new_project, is_forced) %}
    {% for step in steps if step.kind == 'closing' %}
        {% do run_sql(step.query) %}
    {% endfor %}
    {% do record_publication(publication_query) %}
{% endmacro %}

{# The plan gives each table's `budget_column`, `fingerprint` and `is_written`. #}
{% macro table_of(node, query, known, steps) %}
    {% set name = node.name[3:] %}
    {% set plan = steps | selectattr('kind', 'eq', 'plan') | selectattr('name', 'eq', name) | first %}
    {% do refuse_foreign(name, known) %}
    {{ return(dict(
        fromjson(plan.query),
        name=name,
        mart=graph.nodes.get('model.munibudget.' ~ name) or graph.nodes['seed.munibudget.' ~ name],
        meta=node.config.meta,
        key=node.config.meta.get('key', []) | join(', '),
        incoming='(' ~ query ~ '\n) as incoming',
        is_new=name not in known,
    )) }}
{% endmacro %}
