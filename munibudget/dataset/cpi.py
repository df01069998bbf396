"""The user's consumer price index: cpi.csv in the data directory, checked and landed for dbt."""

import csv
import io
import re
from pathlib import Path

from extract.errors import UserError
from extract.store.atomic import write_json
from extract.store.data_dir import DataDir
from extract.store.text import decode_text

FILE_NAME = "cpi.csv"
MAX_BYTES = 100_000
HEADERS = {"year": "year", "שנה": "year", "index": "index", "cpi": "index", "מדד": "index"}
REMEDY = "It needs the header `year,index` and a row a year, such as `2024,105.3`."

_YEAR = re.compile(r"(19|20)[0-9]{2}")
_INDEX = re.compile(r"[0-9]{1,12}(\.[0-9]{1,17})?")
# A table that spans more than this has changed its base, or holds rates of change.
MAX_SPREAD = 1000


def land_cpi(data: DataDir) -> dict[int, float]:
    """Returns the index by year, which tells whether the dataset's copy is out of date."""
    source, landed = data.root / FILE_NAME, data.landed / "cpi.json"
    index = read_cpi(source) if source.exists() else {}
    if index:
        write_json(landed, [{"year": year, "price_index": index[year]} for year in sorted(index)])
    else:
        landed.unlink(missing_ok=True)
    return index


def read_cpi(path: Path) -> dict[int, float]:
    def refusal(cause: str) -> UserError:
        return UserError(f"{path}: {cause}. {REMEDY}")

    rows = iter(_rows(path))
    for _, cells in rows:  # A title may stand above the header.
        names = [HEADERS.get(cell.lower()) for cell in cells]
        if names.count("year") == names.count("index") == 1:
            break
    else:
        raise refusal("no row names the two columns")
    index: dict[int, float] = {}
    for line, cells in rows:
        if any(cells[len(names) :]):
            raise refusal(f"line {line} has more cells than the header")
        row = dict(zip(names, cells, strict=False))
        year, value = row.get("year", "").removesuffix(".0"), row.get("index", "")
        if not _YEAR.fullmatch(year):
            raise refusal(f"line {line} has {year[:20]!r} for a year")
        if not _INDEX.fullmatch(value) or float(value) == 0:
            raise refusal(f"line {line} has {value[:20]!r} for an index, not a positive number")
        if int(year) in index:
            raise refusal(f"line {line} gives {year} again")
        index[int(year)] = float(value)
    if index and max(index.values()) > MAX_SPREAD * min(index.values()):
        raise refusal(f"one index is over {MAX_SPREAD} times another, so they share no base")
    return index


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """The filled rows with their line numbers, however Excel saved them."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise UserError(f"{path} is over {MAX_BYTES:,} bytes. {REMEDY}")
        text = decode_text(content)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=text.count))
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except (OSError, csv.Error) as error:
        raise UserError(f"{path} cannot be read as CSV: {error}. {REMEDY}") from error
    return [(line, cells) for line, cells in rows if any(cells)]
