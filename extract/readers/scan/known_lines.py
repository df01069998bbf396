"""Whether a label in its mended spelling is a known line, and so may be shown in that spelling.

A word alone proves little: mending would change 6 in 100 labels of real typed ledgers, as it
turns תאורה into תאורת.
"""

import csv
from functools import cache

from extract.store.project_files import SEEDS_DIR
from extract.vocabulary import VOCABULARY_PATH, words

# Each seed with its column of whole lines.
LINES = {
    "form_lines.csv": "label_he",
    "label_codes.csv": "phrase",
    "chart_of_accounts.csv": "standard_label_he",
    "kind_codes.csv": "label_he",
}
# What any line may add, or leave out.
FRAME = ("total", "income", "expense")
MIN_WORDS = 2


def is_known_line(label: str) -> bool:
    """A ledger's label may join two lines with a dash, such as a kind and its chapter."""
    return len(words(label)) >= MIN_WORDS and all(
        _key(part) in _known_keys() for part in label.split(" - ")
    )


def _key(label: str) -> frozenset[str]:
    return frozenset(word.removeprefix("ו") for word in words(label) if word not in _frame())


@cache
def _frame() -> frozenset[str]:
    with VOCABULARY_PATH.open(encoding="utf-8", newline="") as file:
        phrases = [words(row["phrase"]) for row in csv.DictReader(file) if row["concept"] in FRAME]
    return frozenset(word for phrase in phrases for word in phrase if len(phrase) == 1)


@cache
def _known_keys() -> frozenset[frozenset[str]]:
    keys = {_key("")}
    for name, column in LINES.items():
        with (SEEDS_DIR / name).open(encoding="utf-8", newline="") as file:
            keys |= {_key(row[column]) for row in csv.DictReader(file)}
    return frozenset(keys)
