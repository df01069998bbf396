"""Telling the user what a publish did, or would do."""

from munibudget.publish.plan import WITHOUT_DOCUMENT, Action, Budget, Change, Plan, loss

DONE = {Action.ADD: "added", Action.REPLACE: "replaced", Action.REMOVE: "removed"}
HEADERS = ("Change", "Authority", "Year", "Status", "Lines before", "Lines after")


def change_rows(plan: Plan) -> list[tuple[object, ...]]:
    """Ids and years are text here, so that they get no thousands separator."""
    return [
        (
            change.action.value,
            str(change.budget.muni_id),
            str(change.budget.fiscal_year),
            change.budget.status,
            change.published.line_count if change.published else None,
            change.local.line_count if change.local else None,
        )
        for change in plan.writes
    ]


def outcome(plan: Plan, *, dry_run: bool) -> str:
    unchanged = len(plan.having(Action.UNCHANGED))
    if not plan.has_work:
        return f"Nothing to change in {plan.place}: {_budgets(unchanged)} unchanged."
    counts = [f"{len(plan.having(action))} {word}" for action, word in DONE.items()]
    start = "Would publish" if dry_run else "Published"
    return f"{start} to {plan.place}. Budgets: {', '.join(counts)}, {unchanged} unchanged."


def remarks(plan: Plan, *, dry_run: bool) -> list[str]:
    lines = []
    old, new = plan.published.schema_version, plan.local.schema_version
    if plan.has_work and old not in (None, new):
        lines.append(f"The schema goes from version {old} to {new}.")
    elif plan.updates_schema and not plan.writes:
        verb = "would be" if dry_run else "were"
        lines.append(f"The tables, views and reference data {verb} brought up to date.")
    lines += _on_writers(plan, dry_run=dry_run) if plan.has_work else []
    lines += map(_why_kept, plan.having(Action.KEEP))
    if left := plan.having(Action.LEAVE):
        lines.append(
            f"Left alone: {_budgets(len(left))} that this data directory does not know. "
            "--prune removes such budgets."
        )
    if withheld := plan.having(Action.WITHHOLD):
        lines.append(
            f"Not published: {_budgets(len(withheld))} of sample data, which never stands beside "
            "real budgets. Give the samples a --schema of their own."
        )
    elif any(budget.is_sample for budget in plan.local.budgets.values()):
        lines.append(
            "These are SAMPLES with invented figures. Your first real budget removes them."
        )
    return lines


def _on_writers(plan: Plan, *, dry_run: bool) -> list[str]:
    lines, writers = [], plan.published.writers.items()
    if by_default := ", ".join(role for role, is_by_default in writers if is_by_default):
        verb = "Would take" if dry_run else "Took"
        lines.append(f"{verb} back the right to write that default privileges gave {by_default}.")
    if others := ", ".join(role for role, is_by_default in writers if not is_by_default):
        lines.append(f"Published tables can also be written by {others}. Revoke that if unmeant.")
    return lines


def _why_kept(change: Change) -> str:
    budget = change.budget
    if change.published and budget.status not in WITHOUT_DOCUMENT:
        return (
            f"Kept {_name(budget)} as published, since its new run "
            f"{loss(budget, change.published)}. See "
            f"`munibudget explain {budget.muni_id} {budget.fiscal_year}`. --force replaces it."
        )
    return f"Kept {_name(budget)} as published, since this data directory has no document for it."


def _name(budget: Budget) -> str:
    return f"the {budget.fiscal_year} budget of authority {budget.muni_id}"


def _budgets(count: int) -> str:
    return f"{count} budget{'' if count == 1 else 's'}"
