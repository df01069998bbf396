"""One small dataset, built by plain `dbt build` from the checkout, for all the tests here."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

from extract import land
from extract.intake.admit import Intake
from extract.intake.catalog import load_catalog
from extract.intake.inputs import Inputs
from extract.run.plan import plan_extraction
from extract.run.reporting import Reporter
from extract.store.data_dir import DataDir
from extract.store.project_files import PROJECT_ROOT
from generator import write_samples

LEDGER = """חשבון,שם,תקציב 2026
1111000100,ארנונה,"1,400,000,000"
1312200920,משרד החינוך,"600,000,000"
{income_total}
1611000110,שכר,"800,000,000"
1812200780,גני ילדים,"1,200,000,000"
{expense_total}
"""
# The samples all reconcile. These are balanced, mismatched and failed.
OTHER_FILES = {
    "6100_bnei_brak": LEDGER.format(income_total="", expense_total=""),
    "6600_holon": LEDGER.format(
        income_total=',סה״כ הכנסות,"2,000,000,000"', expense_total=',סה״כ הוצאות,"2,100,000,000"'
    ),
    "7400_netanya": "",
}


@dataclass
class Checkout:
    data: DataDir
    target: Path

    def dbt(self, *arguments, cwd=PROJECT_ROOT):
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DBT_", "MUNIBUDGET_"))
        }
        environment |= {
            "MUNIBUDGET_DATA_DIR": str(self.data.root),
            "DBT_TARGET_PATH": str(self.target),
            "DBT_LOG_PATH": str(self.target / "logs"),
        }
        return subprocess.run(
            [Path(sys.executable).with_name("dbt"), *arguments],
            cwd=cwd,
            env=environment,
            capture_output=True,
            text=True,
        )

    def artifact(self, name):
        return json.loads((self.target / f"{name}.json").read_text(encoding="utf-8"))

    def statuses(self):
        """What became of each node in the last run."""
        results = self.artifact("run_results")["results"]
        return {result["unique_id"]: result["status"] for result in results}

    def query(self, sql):
        with duckdb.connect(str(self.data.database), read_only=True) as connection:
            return connection.execute(sql).fetchall()


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    files, root, target = map(tmp_path_factory.mktemp, ("files", "data", "target"))
    write_samples(files)
    for authority, text in OTHER_FILES.items():
        (files / authority / "2026").mkdir(parents=True)
        (files / authority / "2026" / "budget.csv").write_text(text, encoding="utf-8")

    data = DataDir.at(root)
    catalog = load_catalog(data)
    assert Intake(data, catalog, Reporter()).take_in(Inputs((str(files),))) == []
    land.prepare_landing(root)
    plan_extraction(data, catalog).run(Reporter())

    checkout = Checkout(data, target)
    build = checkout.dbt("build")
    assert build.returncode == 0, build.stdout.split("Finished running")[-1] + build.stderr
    checkout.built, checkout.manifest = checkout.statuses(), checkout.artifact("manifest")
    return checkout
