"""The editions that a user added: listed in official.json, kept in raw/, and landed for dbt."""

from pathlib import Path

import orjson
from pydantic import BaseModel, Field

from extract.errors import UnreadableFile, UserError
from extract.run.reporting import Reporter
from extract.store.atomic import Seal, Stored, refuse_newer_format, write_json
from extract.store.code_key import code_key
from extract.store.data_dir import DataDir

LIST_NAME = "official.json"


class AddedEdition(BaseModel):
    filename: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    raw_path: str


class AddedEditions(Stored):
    # In the order of adding, which decides between two releases of one date.
    editions: list[AddedEdition] = []

    @classmethod
    def of(cls, data: DataDir) -> "AddedEditions":
        """Nothing could make a damaged list again, so it is not taken for an empty one."""
        path = data.root / LIST_NAME
        if not path.exists():
            return cls()
        try:
            content = orjson.loads(path.read_bytes())
            refuse_newer_format(content, str(path))
            return cls.model_validate(content)
        except ValueError as error:
            raise UserError(
                f"{path} is damaged. Restore it, or delete it and add the editions again with "
                "`munibudget official`."
            ) from error

    def store(self, data: DataDir) -> None:
        self.save(data.root / LIST_NAME, indent=1)


class _Landing(BaseModel):
    key: str
    seal: Seal


class _Landings(Stored):
    by_name: dict[str, _Landing] = {}


def land_editions(data: DataDir, reporter: Reporter) -> str:
    """Returns a key that changes whenever the added figures do. An edition is read only once."""
    record = data.cache / "official.json"
    before, landings = _Landings.load(record), _Landings()
    for number, edition in enumerate(AddedEditions.of(data).editions, 1):
        key = f"{code_key('extract.official')} {number} {edition.filename}"
        path = data.landed / f"official_{edition.sha256}.json"
        landing = before.by_name.get(path.name)
        if not (landing and landing.key == key and landing.seal.holds_for(path)):
            try:
                _land(data, edition, number, path)
            except UnreadableFile as error:
                reporter.notice(f"The edition {edition.filename} is left out. {error}")
                continue
            landing = _Landing(key=key, seal=Seal.of(path))
        landings.by_name[path.name] = landing
    for path in data.landed.glob("official*.json"):
        if path.name not in landings.by_name:
            path.unlink()
    if landings.by_name or before.by_name:
        landings.save(record)
    seals = [landing.seal for landing in landings.by_name.values()]
    return " ".join(f"{seal.size}:{seal.checksum}" for seal in seals if seal.size > len("[]"))


def _land(data: DataDir, edition: AddedEdition, number: int, target: Path) -> None:
    from extract.intake.raw_store import is_intact
    from extract.official.reader import read_edition
    from extract.official.seed import records, shipped_hashes

    if edition.sha256 in shipped_hashes():
        write_json(target, [])
        return
    copy = data.root / edition.raw_path
    if not is_intact(copy, edition.sha256):
        raise UnreadableFile(
            f"Its copy, {edition.raw_path}, is missing or damaged. Add the file again."
        )
    columns = records(read_edition(copy), edition.filename, edition.sha256)
    write_json(target, [column | {"addition_number": number} for column in columns])
