"""Small files, a loopback site and a stand-in dbt project for the build's tests."""

import json
import shutil
import time
from pathlib import Path

import yaml

from extract.intake.admit import Intake
from extract.intake.catalog import load_catalog
from extract.intake.inputs import Inputs
from extract.run import plan
from extract.run.reporting import Reporter
from extract.store.project_files import PROJECT_ROOT
from munibudget import build
from munibudget.dataset.connection import open_dataset
from munibudget.dataset.dbt_runner import Dbt, DbtProject

HAIFA, ARAD, TEL_AVIV = 4000, 2560, 5000
# A label that the stand-in project's data test rejects.
POISON = "poison"
# Labels on which one of its models fails, and does not end.
BREAKS, HANGS = "breaks", "hangs"


def ledger(path, amount=100, label="ארנונה"):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = ["חשבון,שם,תקציב", f"1111000100,{label},{amount}", f"1611000110,שכר,{amount}"]
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


def level2_folder(data, muni_id=901, stem="theirs_2025", rows=(("שם", "2025"), ("מים", "7"))):
    folder = data.document_folder(muni_id, stem)
    source = {"muni_id": muni_id, "source_filename": f"{stem}.pdf", "pipeline_used": "docling_pdf"}
    outcome = {"status": "success", "processed_at": "2026-01-01T00:00:00+00:00"}
    write_json(folder / "manifest.json", source | outcome)
    cells = [[cell if isinstance(cell, dict) else {"text": cell} for cell in row] for row in rows]
    table = {"table_id": "table-0", "num_cols": max(map(len, rows)), "rows": cells}
    write_json(folder / "normalized.json", source | {"sections": [], "tables": [table]})
    return folder


def named(*sources, muni=None, year=None, **others):
    return Inputs(tuple(map(str, sources)), muni_id=muni, year=year, **others)


def take_in(data, inputs=None):
    """Run the intake alone. Returns the catalog's documents, and the problems."""
    catalog = load_catalog(data)
    problems = Intake(data, catalog, Reporter()).take_in(inputs or Inputs())
    catalog.store(data)
    return catalog.documents, problems


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.005)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def everything(data):
    with open_dataset(data.root) as dataset:
        names = [name for (name,) in dataset.execute("show tables").fetchall()]
        tables = {name: dataset.execute(f"from {name} order by all").fetchall() for name in names}
    return tables, contents(data.analysis)


def keep_one_dbt(dbt, monkeypatch):
    """Have every build share one dbt, and read its files in this process."""

    class Kept(Dbt):
        start, run, close = dbt.start, dbt.run, staticmethod(lambda: None)
        nodes = dbt.nodes

    monkeypatch.setattr(build, "dbt_for", lambda *_: Kept(dbt.project, None, None))
    monkeypatch.setattr(
        plan, "run_jobs", lambda work, jobs, **_: ((job, work(job)) for job in jobs)
    )


_LANDED = """
-- {{ source('landed', 'files') }}
select * from read_parquet(
    '{{ env_var("MUNIBUDGET_DATA_DIR") }}/landed/KIND/*/*.parquet', hive_partitioning = true
)
{% if env_var("MUNIBUDGET_MUNI_IDS") %}where muni_id in ({{ env_var("MUNIBUDGET_MUNI_IDS") }})
{% endif %}
"""

_FILES = {
    "models/budget_document.sql": f"""
        select *, muni_id * 10000 + fiscal_year as budget_id, status as outcome, error as reason
        from (
            select muni_id, document_stem, source_filename, raw_path, status, error,
                unnest(case when asked_year is not null then [asked_year]
                    when document_stem = 'all' then [2025, 2026] else [null] end) as fiscal_year
            from ({_LANDED.replace("KIND", "documents")})
        )""",
    "models/budget_line_item.sql": f"""
        select budget_id, muni_id, document_stem, text::decimal(18, 2) as amount,
            null as classification_code, 'line_item' as row_type, 'label' as raw_label_he,
            'income' as category, fiscal_year as fiscal_year_value, 'budgeted' as amount_type,
            null as pct, null as account_number, null as source_page, null as source_sheet,
            row_index as source_cell, row_index as id,
            bool_or(is_poisoned) over (partition by muni_id) as is_poisoned
        from (
            select *, bool_or(text = '{POISON}') over (partition by muni_id) as is_poisoned
            from ({_LANDED.replace("KIND", "cells")})
        ) join {{{{ ref('budget_document') }}}} using (muni_id, document_stem)
        where regexp_full_match(text, '[0-9]{{1,6}}')
        order by muni_id, document_stem, row_index""",
    "models/budget.sql": """
        select budget_id as id, muni_id, fiscal_year, 'nis' as unit, 'balanced' as verification,
            if(bool_or(status = 'failed'), 'processed_failed', 'processed_success') as status
        from {{ ref('budget_document') }} group by all""",
    "models/budget_finding.sql": """
        select budget_id as id, budget_id, muni_id, 'warning' as severity, error as message
        from {{ ref('budget_document') }} where error is not null""",
    "models/corrections.sql": _LANDED.replace("KIND", "overrides"),
    "models/constants.sql": "select 1 as one",
    "models/totals.sql": """
        {{ config(materialized='view') }}
        select muni_id, fiscal_year_value as year, sum(amount) as total
        from {{ ref('budget_line_item') }} group by all""",
    "tests/nothing_is_poisoned.sql": """
        select muni_id from {{ ref('budget_line_item') }} where is_poisoned""",
    # A model that breaks says nothing of whose rows broke it.
    "models/fragile.sql": f"""
        select muni_id, case
            when text = '{BREAKS}' then error('it broke')
            when text = '{HANGS}' then sleep_ms(60000)
        end as nothing
        from ({_LANDED.replace("KIND", "cells")}) where row_index > 0""",
    "tests/no_row_is_ignored.sql": """
        select muni_id from {{ ref('corrections') }} where row_type = 'ignore'""",
}


def stand_in_project(root: Path):
    """The marts' shape on the real profile: every short number in a file is a line."""
    for name, sql in _FILES.items():
        path = root / "dbt_project" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sql, encoding="utf-8")
    shutil.copy(PROJECT_ROOT / "profiles.yml", root)
    selectors = yaml.safe_load((PROJECT_ROOT / "selectors.yml").read_bytes())
    selectors["selectors"][0]["definition"]["union"] = [f"+{Path(name).stem}" for name in _FILES]
    sources = [{"name": "landed", "tables": [{"name": "files"}]}]
    write_json(root / "dbt_project" / "models" / "sources.yml", {"sources": sources})
    write_json(root / "selectors.yml", selectors)
    (root / "dbt_project.yml").write_text(
        "name: munibudget\nprofile: munibudget\nmodel-paths: [dbt_project/models]\n"
        "test-paths: [dbt_project/tests]\nmodels: {+materialized: table}\n"
        """packages-install-path: "{{ env_var('MUNIBUDGET_PACKAGES', 'dbt_packages') }}"\n"""
    )
    return DbtProject(root)
