"""A table with a column that says whose each row is, as open-data portals publish them.

Each authority's document holds its own rows alone, so no later step meets another's money.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from extract.authorities import authorities, authorities_called, name_words, seed_rows
from extract.contracts.normalized import Cell, Reading, Table
from extract.errors import UnreadableFile
from extract.readers.sheets.regions import EMPTY, is_ledger_row
from extract.vocabulary import concepts

# A book may list neighbours or partners, but in few of its rows, and with few rows for each.
MIN_SHARE_OF_ROWS = 0.8
MIN_ROWS_AN_AUTHORITY = 5
MIN_NAMED_SHARE = 0.6
COUNCILS_FROM = 5500
MAX_NAMES = 2_000
NAMES_IN_A_MESSAGE = 5


@dataclass
class _Shares:
    """One table's rows. `columns` give the authority, the surest of them first."""

    columns: list[int]
    head: list[int] = field(default_factory=list)
    rows: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


class SharedTables:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._shares: dict[str, _Shares] = {}
        # The authorities found, and the names that are no listed authority's.
        self.names: dict[int, str] = {}
        self.strangers: dict[str, None] = {}
        alike: dict[object, list[Table]] = defaultdict(list)
        for table in reading.tables:
            alike[table.sheet_name, table.sheet_first_column, table.num_cols].append(table)
        keyed = [(tables, found) for tables in alike.values() if (found := _key_columns(tables))]
        rows = sum(table.num_rows for tables, _ in keyed for table in tables)
        if rows >= MIN_SHARE_OF_ROWS * sum(table.num_rows for table in reading.tables):
            for tables, columns in keyed:
                self._share_out(tables, columns)

    def reading_of(self, muni_id: int) -> Reading:
        """The reading with this authority's rows, or as it is if no column names authorities."""
        if not self.names:
            return self._reading
        if muni_id not in self.names:
            listed = [*self.names.values(), *self.strangers]
            more = ", ..." * (len(listed) > NAMES_IN_A_MESSAGE)
            raise UnreadableFile(
                f"Its rows are those of other authorities: {', '.join(listed[:NAMES_IN_A_MESSAGE])}"
                f"{more}. Check --muni, or build the file without it."
            )
        tables = [self._own_part(table, muni_id) for table in self._reading.tables]
        return replace(self._reading, tables=tables)

    def _share_out(self, tables: list[Table], columns: list[int]) -> None:
        owner: int | None = None
        header = None
        has_begun = follows_unnamed_row = has_unnamed_rows_between = False
        for table in tables:
            shares = self._shares[table.table_id] = _Shares(columns)
            for index, row in enumerate(table.rows):
                text = row[columns[0]].text
                if named := _authority_in(text):
                    self.names.setdefault(named, authorities()[named].name_he)
                elif not has_begun and not _has_figures(row):
                    shares.head.append(index)
                    header = text or header
                    continue
                has_begun = True
                if named or (text and text != header and "total" not in concepts(text)):
                    owner, has_unnamed_rows_between = named, follows_unnamed_row
                    if not named and _has_figures(row):
                        self.strangers[text] = None
                elif _has_figures(row):
                    follows_unnamed_row = True
                if owner:
                    shares.rows[owner].append(index)
        # Totals that only close the whole table are everybody's, and so nobody's.
        if len(self.names) + len(self.strangers) > 1 and not has_unnamed_rows_between:
            self._drop_closing_totals(tables, columns[0], owner)

    def _drop_closing_totals(self, tables: list[Table], column: int, owner: int | None) -> None:
        for table in reversed(tables):
            rows = self._shares[table.table_id].rows.get(owner or 0, [])
            while rows and not _authority_in(table.rows[rows[-1]][column].text):
                rows.pop()
            if rows:
                return

    def _own_part(self, table: Table, muni_id: int) -> Table:
        if (shares := self._shares.get(table.table_id)) is None:
            return table
        own = {*shares.head, *shares.rows.get(muni_id, ())}
        # A sheet's rows carry their addresses. Elsewhere a row's place is its address.
        kept = sorted(own) if table.sheet_rows else range(table.num_rows)
        hidden = set(table.hidden_rows)
        rows = [list(_without(table.rows[i], shares.columns, is_own=i in own)) for i in kept]
        return replace(
            table,
            rows=rows,
            num_rows=len(rows),
            sheet_rows=table.sheet_rows and [table.sheet_rows[index] for index in kept],
            hidden_rows=[place for place, index in enumerate(kept) if index in hidden],
            captions=[self.names[muni_id], *table.captions],
        )


def _without(row: list[Cell], columns: list[int], is_own: bool) -> Iterator[Cell]:
    """The authority's name or code would pass for part of a label or of an account."""
    for index, cell in enumerate(row):
        is_key = index in columns and "total" not in concepts(cell.text)
        yield cell if is_own and not is_key else EMPTY


def _has_figures(row: list[Cell]) -> bool:
    return is_ledger_row({index: cell for index, cell in enumerate(row) if cell.text})


def _key_columns(tables: list[Table]) -> list[int]:
    """Columns of names come before those of codes, since councils and towns share numbers."""
    rows = [row for table in tables for row in table.rows]
    head = rows[: next((at for at, row in enumerate(rows) if _has_figures(row)), 0)]
    found = []
    for index in range(tables[0].num_cols):
        is_headed = bool(head) and _names_the_key(head[-1][index].text)
        counts = Counter([row[index].text for row in rows[len(head) :]])
        del counts[""]
        if not 0 < len(counts) <= min(MAX_NAMES, len(rows) / MIN_ROWS_AN_AUTHORITY):
            continue
        named = {
            t: n for t, n in counts.items() if (is_headed or not t.isdecimal()) and _authority_in(t)
        }
        is_mostly_named = sum(named.values()) >= MIN_NAMED_SHARE * counts.total()
        if (is_headed or len(named) > 1) and is_mostly_named:
            found.append((next(iter(named)).isdecimal(), len(named) == 1, index))
    found.sort()
    # One number all the way down may be anything, such as the accounting system's own.
    return [] if found and found[0][:2] == (True, True) else [index for *_, index in found]


@lru_cache(maxsize=4096)
def _authority_in(text: str) -> int | None:
    if text.isdecimal():
        # The CBS numbers regional councils from 1, so a small number may be a town's or theirs.
        code = int(text[:7])
        meant = {code, code + COUNCILS_FROM if code < 100 else code} & authorities().keys()
        return meant.pop() if len(meant) == 1 else None
    found = authorities_called(text, whole_only=True) if text else []
    return found[0].muni_id if len(found) == 1 else None


@lru_cache(maxsize=4096)
def _names_the_key(header: str) -> bool:
    return not _header_words().isdisjoint(name_words(header)) and "total" not in concepts(header)


@cache
def _header_words() -> frozenset[str]:
    return frozenset(w for row in seed_rows("authority_headers") for w in name_words(row["word"]))
