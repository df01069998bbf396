"""Bringing an earlier release's dataset up to today's tables, for a command that needs them."""

from pathlib import Path

from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from munibudget.dataset.connection import open_dataset
from munibudget.relations import published_tables


def upgrade(data_dir: Path, reporter: Reporter) -> None:
    """Build it again from its own sources, if it lacks a table and nothing can be lost by that."""
    data = DataDir.at(data_dir)
    if not data.database.is_file() or _has_every_table(data):
        return
    from extract.intake.catalog import load_catalog
    from munibudget.build import rebuild, sole_writer
    from munibudget.dataset.dbt_runner import DbtProject
    from munibudget.dataset.update import BuiltState

    seal = BuiltState.load(data.cache / "dataset.json").database
    if seal is None or not seal.holds_for(data.database):
        return  # It came without its directory, or someone has changed it.
    with sole_writer(data, reporter):
        catalog = load_catalog(data)
        copies = [data.root / each.raw_path for each in catalog.documents if each.raw_path]
        if all(map(Path.is_file, copies)) and not _has_every_table(data):
            reporter.notice(f"An earlier release built {data.database}, so it is built again.")
            rebuild(data, catalog, reporter, DbtProject())


def _has_every_table(data: DataDir) -> bool:
    with open_dataset(data.root) as dataset:
        present = {name for (name,) in dataset.execute("show tables").fetchall()}
    return present >= published_tables().keys()
