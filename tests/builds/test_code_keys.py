"""A cache key covers whatever the cached work really loads."""

import json
import subprocess
import sys
from pathlib import Path

from extract.store.code_key import files_behind
from extract.store.project_files import PROJECT_ROOT, SAMPLES_DIR

READ_AND_LAND = """
import json, sys
from pathlib import Path
from extract import land, readers
from extract.contracts.manifest import Manifest

land.prepare_landing(Path(sys.argv[1]))  # Deriving the keys opens their files, so that comes first.
opened = set()
sys.addaudithook(lambda event, details: event == "open" and opened.add(str(details[0])))
for file in sys.argv[2:]:
    manifest = Manifest(muni_id=26, source_filename="a", processed_at="", status="success")
    land.land_document(Path(sys.argv[1]), "a", manifest, readers.read_file(Path(file)))
opened |= {str(getattr(module, "__file__", "")) for module in sys.modules.values()}
print(json.dumps(list(opened)))
"""


def test_the_keys_cover_every_module_and_seed_that_reading_and_landing_load(tmp_path):
    samples = [min(SAMPLES_DIR.rglob(pattern)) for pattern in ("*.xlsx", "*.pdf")]
    command = [sys.executable, "-c", READ_AND_LAND, tmp_path, *samples]
    loaded = {
        path
        for path in map(Path, json.loads(subprocess.check_output(command, cwd=PROJECT_ROOT)))
        if any(path.is_relative_to(PROJECT_ROOT / name) for name in ("extract", "seeds"))
        and path.suffix != ".pyc"
        and path.name != "__init__.py"
    }
    assert {path.suffix for path in loaded} >= {".py", ".csv"}
    assert loaded - set(files_behind("extract.readers", "extract.land")) == set()


def test_a_change_to_annotation_does_not_read_files_again():
    packages = {path.relative_to(PROJECT_ROOT).parts[1] for path in files_behind("extract.readers")}
    assert "readers" in packages and not packages & {"annotate", "land", "scrape"}
