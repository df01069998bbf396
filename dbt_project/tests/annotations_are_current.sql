-- Columns are annotated in Python, from some of the seeds, and plain dbt cannot do that again.
-- depends_on: {{ ref('vocabulary') }}
{{ config(enabled=env_var('MUNIBUDGET_DATABASE', '') == '') }}

with annotated_with as (
    select unnest(from_json(content, '[{"seed": "text", "sha256": "text"}]'), recursive := true)
    from {{ source('annotation', 'annotated_with') }}
)

select annotated_with.seed
from annotated_with
inner join read_blob({{ seed_files() }}) as seeds on ends_with(seeds.filename, annotated_with.seed)
group by annotated_with.seed
having
    case
        when bool_and(sha256(seeds.content) != annotated_with.sha256) then error(
            annotated_with.seed
            || ' has changed since the files were annotated. Run `munibudget build`.'
        )
    end
