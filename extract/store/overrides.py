"""overrides.yml: a user's corrections to how documents are read."""

import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self, get_args

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from extract.contracts.scoped import AccountPart, AmountType, Role, Side, Unit, Version
from extract.errors import UserError
from extract.store.chart_codes import chart_code, check_move, printed_range, side_of
from extract.store.text import decode_text
from extract.years import FIRST_YEAR, LAST_YEAR

OVERRIDES_FILENAME = "overrides.yml"
OVERRIDES_VERSION = 1
MAX_OVERRIDES_BYTES = 1_000_000
MAX_PROBLEMS_SHOWN = 5

Year = Annotated[int, Field(ge=FIRST_YEAR, le=LAST_YEAR)]
Claim = Literal["authority", "year", "period", "kind", "version", "unit", "whole"]
# Judgments that a person can check. A gap in the totals is a fact, and a claim has its own entry.
AcceptableWarning = Literal[
    "doubled_lines",
    "doubtful_figure",
    "finer_table_unused",
    "hidden_lines",
    "lines_left_out",
    "lost_digits",
    "malformed_account",
    "missing_chapters",
    "struck_lines",
    "subtotal_mismatch",
    "unexplained_column",
    "unexplained_row",
    "unreadable_accounts",
    "unreadable_amount",
    "unreadable_file",
    "unreadable_page",
]
ACCEPTABLE_WARNINGS = get_args(AcceptableWarning)
ChartCode = Annotated[str, AfterValidator(chart_code)]
_FREE_TEXT = ("document", "why", "table", "column", "text", "was")
_RATE_TYPES = ("execution_pct", "change")


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    # An entry that gives none of these would change nothing.
    needs_one_of: ClassVar[tuple[str, ...]] = ()

    muni_id: int
    # The folder's name under processed/{muni_id}/.
    document: str
    why: str = ""

    @model_validator(mode="after")
    def _sets_something(self) -> Self:
        if self.needs_one_of and all(getattr(self, name) is None for name in self.needs_one_of):
            raise ValueError(f"it sets nothing: give one of {', '.join(self.needs_one_of)}")
        return self


class ColumnOverride(_Entry):
    needs_one_of = ("role", "account_part", "year", "amount_type", "version")

    set: Literal["column"]
    table: str
    column: str
    role: Role | None = None
    account_part: AccountPart | None = None
    year: Year | None = None
    amount_type: AmountType | None = None
    version: Version | None = None
    # Also in every other table that has a column with this one's header.
    alike: bool | None = None

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        role = self.role or (self.account_part and "account_part")
        if (role == "account_part") != bool(self.account_part):
            raise ValueError("`role: account_part` and `account_part` go together")
        describes_figures = self.year or self.amount_type or self.version
        if describes_figures and role not in (None, "amount", "percentage"):
            raise ValueError(f"a column of role {role} has no year, amount_type or version")
        if role == "percentage" and self.amount_type not in (None, *_RATE_TYPES):
            raise ValueError(f"a percentage's amount_type is {' or '.join(_RATE_TYPES)}")
        if role == "amount" and self.amount_type == "execution_pct":
            raise ValueError("execution_pct needs `role: percentage`")
        return self


class UnitOverride(_Entry):
    set: Literal["unit"]
    unit: Unit
    table: str | None = None


class TableOverride(_Entry):
    needs_one_of = ("use", "category")

    set: Literal["table"]
    table: str
    # The last of a run of tables.
    through: str | None = None
    use: bool | None = None
    category: Side | None = None


class RowOverride(_Entry):
    needs_one_of = ("type", "code", "category")

    set: Literal["row"]
    table: str
    row: Annotated[int, Field(ge=1)]
    through: int | None = None
    # Also every row of the document that is hidden or struck like it, or else has its label.
    alike: bool | None = None
    # Names one of two tables that stand side by side, by any of its columns.
    column: str | None = None
    type: Literal["line_item", "total", "ignore"] | None = None
    code: ChartCode | None = None
    category: Side | None = None

    @model_validator(mode="after")
    def _code_is_of_its_side(self) -> Self:
        if self.code and self.category not in (None, side := side_of(self.code)):
            raise ValueError(f"{self.code} is an {side} code, and the category is {self.category}")
        return self

    @model_validator(mode="after")
    def _range_is_sound(self) -> Self:
        if self.through is not None and (self.through < self.row or self.alike):
            raise ValueError("`through` is the last row of a range, and does not go with `alike`")
        return self


class CellOverride(_Entry):
    set: Literal["cell"]
    table: str
    row: Annotated[int, Field(ge=1)]
    column: str
    text: str
    # What was read there, so that the correction lapses if the document changes.
    was: str

    @model_validator(mode="after")
    def _changes_the_text(self) -> Self:
        if self.text == self.was:
            raise ValueError("it sets nothing: put what the document really prints in `text`")
        return self


class YearOverride(_Entry):
    """Confirms that the document is the budget of the year it was filed under."""

    set: Literal["year"]
    year: Year


class ClaimOverride(_Entry):
    """Confirms one claim of the document's budget, whatever speaks against it."""

    set: Literal["claim"]
    claim: Claim


class AcceptOverride(_Entry):
    """Makes notes of one kind of warning, and changes no figure."""

    set: Literal["accept"]
    warning: AcceptableWarning


class TotalOverride(_Entry):
    """Records that a side's printed total is itself wrong. The budget stays `mismatched`."""

    set: Literal["total"]
    category: Side
    why: Annotated[str, Field(min_length=1)]


class PreferOverride(_Entry):
    set: Literal["prefer"]


class CodeOverride(BaseModel):
    """Says what an authority means by some codes of its own, in all its documents."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    muni_id: int
    set: Literal["code"]
    printed: Annotated[str, AfterValidator(printed_range)]
    code: ChartCode
    why: str = ""

    @model_validator(mode="after")
    def _keeps_its_side(self) -> Self:
        check_move(self.printed, self.code)
        return self


Override = (
    ColumnOverride
    | UnitOverride
    | TableOverride
    | RowOverride
    | CellOverride
    | YearOverride
    | ClaimOverride
    | AcceptOverride
    | TotalOverride
    | PreferOverride
    | CodeOverride
)
_KINDS: dict[str, type[Override]] = {
    get_args(kind.model_fields["set"].annotation)[0]: kind for kind in get_args(Override)
}


def load_overrides(data_dir: Path) -> list[Override]:
    return list(_entries(data_dir).values())


def overrides_for(data_dir: Path, muni_id: int, stem: str) -> list[Override]:
    return [
        entry
        for entry in load_overrides(data_dir)
        if entry.muni_id == muni_id
        and (isinstance(entry, CodeOverride) or _composed(entry.document) == _composed(stem))
    ]


def homeless_entries(data_dir: Path, muni_id: int | None = None) -> Iterator[str]:
    """Describe each entry whose document is not held. It may outlive one, or wait for it."""
    from extract.intake.catalog import load_catalog, uncatalogued_folders
    from extract.store.data_dir import DataDir

    entries = {at: o for at, o in _entries(data_dir).items() if muni_id in (None, o.muni_id)}
    if not entries:
        return
    data = DataDir.at(data_dir)
    catalog = load_catalog(data)
    held = {(each.muni_id, each.stem) for each in catalog.documents}
    held |= {(int(f.parent.name), f.name) for f in uncatalogued_folders(data, catalog)}
    for place, entry in entries.items():
        stems = sorted(_composed(stem) for owner, stem in held if owner == entry.muni_id)
        if isinstance(entry, CodeOverride):
            if not stems:
                yield (
                    f"{OVERRIDES_FILENAME}, {place} is not applied: authority {entry.muni_id} has "
                    "no documents. Mend or remove the entry."
                )
        elif _composed(entry.document) not in stems:
            yield (
                f"{OVERRIDES_FILENAME}, {place} is not applied: authority {entry.muni_id} has no "
                f"document {entry.document!r}. It has {', '.join(map(repr, stems)) or 'none'}. "
                "Mend or remove the entry."
            )


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _entries(data_dir: Path) -> dict[str, Override]:
    """The entries in order, each under its place in the file."""
    path = data_dir / OVERRIDES_FILENAME
    if not path.is_file():
        return {}
    if path.stat().st_size > MAX_OVERRIDES_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_OVERRIDES_BYTES:,} bytes. Shorten it.")
    return _parse(path, path.read_bytes())


@lru_cache(maxsize=1)
def _parse(path: Path, content: bytes) -> dict[str, Override]:
    entries: dict[str, Override] = {}
    problems: list[str] = []
    try:
        # Nodes keep each value as typed. A loader would make 8 of 010, and false of column NO.
        root = yaml.compose(decode_text(content), yaml.SafeLoader)
        for number, node in enumerate(_listed(root), start=1):
            place = f"entry {number} (line {node.start_mark.line + 1})"
            try:
                entries[place] = _entry(node)
            except ValueError as error:
                problems.append(f"{place}: {error}")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problems.append(f"line {line} is not valid YAML ({error.problem}); check spaces and quotes")
    except RecursionError:
        problems.append("it nests too deeply")
    except (yaml.YAMLError, ValueError) as error:
        problems.append(str(error).splitlines()[0])
    if problems:
        more = len(problems) - MAX_PROBLEMS_SHOWN
        listed = "; ".join(problems[:MAX_PROBLEMS_SHOWN] + [f"and {more} more"] * (more > 0))
        raise UserError(f"{path}: {listed}. Mend it and build again; see docs/corrections.md.")
    return entries


def _is_null(node: yaml.Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def _listed(root: yaml.Node | None) -> Iterator[yaml.Node]:
    """A header that was pasted twice is harmless: every `overrides` list counts."""
    shape = f"expected `version: {OVERRIDES_VERSION}`, then `overrides:` above a list of entries"
    if root is None or _is_null(root):
        return
    if not isinstance(root, yaml.MappingNode):
        raise ValueError(shape)
    for key, value in root.value:
        if key.value == "version" and isinstance(value, yaml.ScalarNode):
            if value.value != str(OVERRIDES_VERSION):
                raise ValueError(f"this munibudget reads `version: {OVERRIDES_VERSION}` only")
        elif key.value == "overrides" and isinstance(value, yaml.SequenceNode):
            yield from value.value
        elif key.value != "overrides" or not _is_null(value):
            raise ValueError(f"line {key.start_mark.line + 1}: {shape}")


def _entry(node: yaml.Node) -> Override:
    if not isinstance(node, yaml.MappingNode) or not all(
        isinstance(part, yaml.ScalarNode) for pair in node.value for part in pair
    ):
        raise ValueError("expected lines of `field: value`; quote a value that has brackets")
    fields: dict[str, str] = {}
    for key, value in node.value:
        if key.value in fields:
            raise ValueError(f"`{key.value}` is given twice; each entry starts with a dash")
        if not _is_null(value):
            fields[key.value] = value.value if key.value in _FREE_TEXT else value.value.lower()
    kind = _KINDS.get(fields.get("set", ""))
    if kind is None:
        raise ValueError(f"`set` must be one of {', '.join(_KINDS)}")
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise ValueError(", and ".join(_describe(each, kind) for each in error.errors())) from None


def _describe(issue: ErrorDetails, kind: type[Override]) -> str:
    field = str(issue["loc"][0]) if issue["loc"] else ""
    if issue["type"] == "missing":
        return f"`{field}` is missing"
    if issue["type"] == "extra_forbidden":
        meant = get_close_matches(field, kind.model_fields, 1) or kind.model_fields
        return f"`{field}` is not a field of this entry (try {', '.join(meant)})"
    message = issue["msg"].removeprefix("Value error, ")
    return f"`{field}`: {message}" if field else message
