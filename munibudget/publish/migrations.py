"""The version of the Postgres schema, and the way from each version to the next.

New tables, views and columns, and changed checks and indexes, need nothing here: the swap applies
them. Renaming, retyping or dropping anything needs an entry, and so does filling a new column of
budgets that were published from elsewhere.
"""

FIRST_VERSION = 1
# The SQL that brings the version before up to each version. It runs first in the swap's
# transaction, with the published schema as the search path. A released entry is never edited.
MIGRATIONS: dict[int, str] = {
    # A budget that this publish does not write, as another data directory's, was rolled up by its
    # printed codes. Its lines and roll-ups get the values that say so.
    2: """
        do $$ declare name text; begin
            foreach name in array array['budget_line_item', 'budget_history'] loop
                continue when to_regclass(name) is null;
                execute format($sql$
                    alter table %1$I add comparable_code text, add comparable_basis text;
                    update %1$I
                    set comparable_code = classification_code, comparable_basis = 'printed'
                    where classification_code is not null
                        and budget_id not in (select budget_id from munibudget_landing_budget)
                $sql$, name);
            end loop;
            foreach name in array array['budget_rollup', 'budget_form', 'budget_mix'] loop
                continue when to_regclass(name) is null or to_regclass('budget') is null;
                execute format($sql$
                    alter table %1$I add version text;
                    update %1$I set version = budget.version from budget where budget_id = budget.id
                $sql$, name);
            end loop;
        end $$
    """,
}


def current_version() -> int:
    return max(MIGRATIONS, default=FIRST_VERSION)


def migrations_after(version: int | None) -> list[tuple[int, str]]:
    """A schema with no version yet is created as it is today."""
    if version is None:
        return []
    return [(number, sql) for number, sql in sorted(MIGRATIONS.items()) if number > version]
