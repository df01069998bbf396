"""The child that imports dbt while the command starts."""

from contextlib import closing

import psutil

from extract.store.data_dir import DataDir
from munibudget.dataset.dbt_runner import importing_dbt_ahead
from munibudget.dataset.update import dbt_for
from tests.support.builds import stand_in_project


def children():
    return set(psutil.Process().children())


def test_a_child_that_no_build_needed_ends_with_the_command():
    before = children()
    with importing_dbt_ahead():
        (child,) = children() - before
    assert not child.is_running()


def test_a_build_takes_the_child_and_gives_it_its_folder_and_log(tmp_path):
    data, before = DataDir.at(tmp_path / "data"), children()
    project = stand_in_project(tmp_path / "project")
    with importing_dbt_ahead(), closing(dbt_for(data, project)) as dbt:
        (child,) = children() - before
        assert dbt.run("ls") == []
        assert children() - before == {child}
        assert child.cwd() == str(data.root)
        assert str(data.logs / "workers.log") in {file.path for file in child.open_files()}
