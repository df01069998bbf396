"""A user's dbt models in the data directory, which join the project as a dbt package."""

import hashlib
import shutil
from pathlib import Path

from extract.store.data_dir import DataDir

FOLDERS = ("models", "tests", "macros", "seeds")
_PROJECT_FILE = "name: own\nmodels: {own: {+materialized: table}}\n"


def own_models_key(data: DataDir) -> str:
    """Empty when there are none."""
    digest = hashlib.sha256()
    paths = [path for name in FOLDERS for path in (data.own_models / name).rglob("[!.]*.*")]
    for path in sorted(filter(Path.is_file, paths)):
        digest.update(data.relative(path).encode(errors="replace") + path.read_bytes())
    return digest.hexdigest() if paths else ""


def install_own_models(data: DataDir, project_root: Path, packages: Path) -> dict[str, str]:
    """Link them, and the project's own packages, under `packages`. Returns dbt's settings."""
    if not own_models_key(data):
        return {}
    shutil.rmtree(packages, ignore_errors=True)
    package = packages / "own"
    package.mkdir(parents=True)
    (package / "dbt_project.yml").write_text(_PROJECT_FILE, encoding="utf-8")
    for name in FOLDERS:
        (package / name).symlink_to(data.own_models / name)
    for installed in project_root.glob("dbt_packages/*"):
        (packages / installed.name).symlink_to(installed)
    return {"MUNIBUDGET_PACKAGES": str(packages)}
