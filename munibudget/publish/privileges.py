"""Taking back the right to write that default privileges give on every new table and view.

Supabase, for one, gives it to the role behind its public key. Reading is left as it was granted,
and so is writing by a role that no default privilege names.
"""

from munibudget.publish.server import Connection

# Of the relations whose oids {relations} selects, in the current schema.
_WRITE_GRANTS = """
    select
        pg_class.oid::regclass as relation,
        case granted.grantee when 0 then 'public' else granted.grantee::regrole::text end as writer,
        granted.privilege_type,
        exists (
            select from pg_default_acl, aclexplode(defaclacl) as usual
            where defaclobjtype = 'r' and defaclnamespace in (0, relnamespace)
                and usual.grantee = granted.grantee and usual.privilege_type != 'SELECT'
        ) as is_by_default
    from pg_class, aclexplode(relacl) as granted
    where pg_class.oid in ({relations})
        and granted.grantor = relowner and granted.grantee != relowner
        and granted.privilege_type != 'SELECT'
"""
PUBLISHED = """
    select relation from munibudget_relation
    union all select unnest(
        array['munibudget_relation', 'munibudget_budget', 'munibudget_publication']::regclass[]
    )
"""


def writers(postgres: Connection) -> dict[str, bool]:
    """Who but the owner may write to what is published, and whether by a default privilege."""
    grants = _WRITE_GRANTS.format(relations=PUBLISHED)
    query = f"select distinct writer, is_by_default from ({grants}) as grants order by writer"
    return dict(postgres.execute(query).fetchall())


def revocation(relations: str) -> str:
    """One statement, so that the swap can run it on the relations that it has just made."""
    return f"""
        do $revoke$ declare statement text; begin
            for statement in
                select format(
                    'revoke %s on %s from %s cascade',
                    string_agg(privilege_type, ', '), relation, writer
                )
                from ({_WRITE_GRANTS.format(relations=relations)}) as grants
                where is_by_default group by relation, writer
            loop execute statement; end loop;
        end $revoke$
    """
