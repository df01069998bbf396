"""Keeping and judging the files of one site. A local name comes from the content's hash alone."""

import hashlib
from dataclasses import dataclass, replace

from extract.scrape import urls
from extract.scrape.glimpse import Glimpser
from extract.scrape.judge import judge_file, judge_link
from extract.scrape.leads import Lead
from extract.scrape.records import FoundFile, Glimpse, SiteRecord, now, record_path
from extract.scrape.visit import Content
from extract.store.atomic import write_atomically
from extract.store.data_dir import DataDir

MAX_NAME_CHARACTERS = 200
_SUFFIXES = {"flat_ods": "fods", "spreadsheet_xml": "xml", "docling_json": "json", None: "bin"}


@dataclass
class Shelf:
    data: DataDir
    muni_id: int
    record: SiteRecord
    glimpser: Glimpser
    run: str

    def held(self, url: str) -> FoundFile | None:
        """What the address last served, unless our copy has been lost."""
        file = self.record.latest(url)
        return file if file and self._is_whole(file) else None

    def _is_whole(self, file: FoundFile) -> bool:
        if file.path is None:
            return True
        path = self.data.root / file.path
        return path.is_file() and path.stat().st_size == file.size

    def confirm(self, file: FoundFile, lead: Lead) -> FoundFile:
        """The content is as it was, though its link may now say something else."""
        if file.path:
            _judge(file, lead)
        return self._note_seen(file)

    async def add(self, lead: Lead, content: Content) -> FoundFile:
        sha256 = hashlib.sha256(content.body).hexdigest()
        same = [file for file in self.record.files if file.sha256 == sha256]
        earlier = next((file for file in same if file.url == lead.url), None)
        name = content.name or urls.name_in(content.url)
        file = FoundFile(
            url=lead.url,
            remote_name=name[:MAX_NAME_CHARACTERS],
            sha256=sha256,
            size=len(content.body),
            downloaded_at=earlier.downloaded_at if earlier else now(),
            compared_at=now(),
            validators=content.validators,
            glimpse=same[0].glimpse if same else await self._glimpse(content.body),
        )
        _judge(file, lead)
        if file.kind != "other":
            file_type = file.glimpse.file_type
            suffix = _SUFFIXES.get(file_type, file_type)
            path = self.data.downloads / str(self.muni_id) / f"{sha256[:16]}.{suffix}"
            write_atomically(path, content.body, durable=True)
            file.path = self.data.relative(path)
        self.record.files = [each for each in self.record.files if each is not earlier] + [file]
        self._note_seen(file)
        self.save()
        return file

    async def _glimpse(self, body: bytes) -> Glimpse:
        path = self.data.crawls / "incoming" / str(self.muni_id)
        write_atomically(path, body)
        try:
            return await self.glimpser.glimpse(path)
        finally:
            path.unlink(missing_ok=True)

    def _note_seen(self, file: FoundFile) -> FoundFile:
        file.seen_in_run, file.last_seen_at, file.is_gone = self.run, now(), False
        return file

    def save(self) -> None:
        self.record.save(record_path(self.data, self.muni_id))


def _judge(file: FoundFile, lead: Lead) -> None:
    clues = replace(lead.clues, own=(*lead.clues.own, file.remote_name))
    by_link = judge_link(clues)
    # The server's name for a file says what it is only where the link's own words do not.
    if lead.verdict.kind and not lead.verdict.is_inherited:
        by_link = replace(by_link, kind=lead.verdict.kind, reason=lead.verdict.reason)
    verdict = judge_file(by_link, file.glimpse)
    file.year_basis = verdict.year_basis
    file.kind, file.fiscal_year, file.reason = (
        verdict.kind or "unclear",
        verdict.year,
        verdict.reason,
    )
    file.page_url, file.link_text = lead.page_url, clues.own[0]
    file.heading = next(iter(clues.around), "")
