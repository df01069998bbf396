"""Where the project's own files are, in a checkout and in an installed wheel."""

from pathlib import Path

_PARENT = Path(__file__).resolve().parents[2]
_BUNDLED = _PARENT / "munibudget" / "bundled"

# Holds dbt_project.yml, profiles.yml, dbt_project/ and seeds/. Never written to.
PROJECT_ROOT = _BUNDLED if _BUNDLED.is_dir() else _PARENT
SEEDS_DIR = PROJECT_ROOT / "seeds"
SAMPLES_DIR = PROJECT_ROOT / "data" / "samples"
