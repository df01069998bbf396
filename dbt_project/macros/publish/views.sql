{# Views are staged after those they read. One is touched only if its query has changed. #}
{% macro define_views(steps, known, is_new_project, is_forced) %}
    {% set grants = {} %}
    {% for step in steps if step.kind == 'view' %}
        {% set node = graph.nodes[step.name] %}
        {% do refuse_foreign(node.name, known) %}
        {% set has_changed = is_forced or known.get(node.name) != local_md5(step.query) %}
        {% if has_changed %}
            {% set in_place = query_in_place(node.name, step.query) if node.name in known %}
            {% if node.name in known and not in_place %}
                {% for name, statements in drop_view(node.name).items() %}
                    {% do known.pop(name) %}
                    {% do grants.update({name: statements}) %}
                {% endfor %}
            {% endif %}
            {% do run_sql('create or replace view "' ~ node.name ~ '" as\n' ~ (in_place or step.query)) %}
            {% if grants.get(node.name) %}
                {% do restore_grants(node.name, grants[node.name]) %}
            {% endif %}
            {% do register(node.name, local_md5(step.query)) %}
        {% endif %}
        {% if has_changed or is_new_project %}
            {% do comment_on('view', node.name, node, column_types(node.name)) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#
    Postgres changes a view in place, under the views that read it, only by adding columns at its
    end. So this puts the new ones there, and returns none if an old one is gone or retyped.
#}
{% macro query_in_place(name, query) %}
    {% do run_sql('create view munibudget_shape as\n' ~ query) %}
    {% set wanted = column_types('munibudget_shape') %}
    {% do run_sql('drop view munibudget_shape') %}
    {% set present = column_types(name) %}
    {% if present.items() | reject('in', wanted.items()) | list %}
        {{ return(none) }}
    {% endif %}
    {% set columns = present | list + wanted | reject('in', present) | list %}
    {% if columns == wanted | list %}
        {{ return(query) }}
    {% endif %}
    {{ return('select "' ~ columns | join('", "') ~ '" from (\n' ~ query ~ '\n) as unordered') }}
{% endmacro %}

{#
    Drops a view and those of ours that read it, and returns each one's grants. If anything of a
    user's depends on them, Postgres refuses and names it.
#}
{% macro drop_view(name) %}
    {% set query %}
        with recursive readers (relation) as (
            select cast({{ oid_of(name) }} as oid)
            union
            select ev_class from readers
            inner join pg_depend on refobjid = relation and classid = 'pg_rewrite'::regclass
            inner join pg_rewrite on objid = pg_rewrite.oid
        )
        select relname, (
            select string_agg(format(
                'grant %s on %I to %s %s', privilege_type, relname,
                case grantee when 0 then 'public' else grantee::regrole::text end,
                case when is_grantable then 'with grant option' end
            ), '; ')
            from aclexplode(coalesce(relacl, acldefault('r', relowner)))
        )
        from readers inner join munibudget_relation using (relation)
        inner join pg_class on oid = readers.relation
    {% endset %}
    {% set grants = pairs_of(query) %}
    {% do run_sql('drop view "' ~ grants | join('", "') ~ '"') %}
    {{ return(grants) }}
{% endmacro %}

{# A new view gets the schema's default grants, which a user may have revoked from the old one. #}
{% macro restore_grants(name, statements) %}
    {% set query %}
        select distinct case grantee when 0 then 'public' else grantee::regrole::text end
        from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where oid = {{ oid_of(name) }}
    {% endset %}
    {% do run_sql(
        'revoke all on "' ~ name ~ '" from ' ~ first_column(query) | join(', ') ~ '; ' ~ statements
    ) %}
{% endmacro %}
