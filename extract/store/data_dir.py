"""Where everything stands in a data directory."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class DataDir:
    """Nothing stored holds `root` itself, so a data directory can be moved."""

    root: Path

    @classmethod
    def at(cls, path: Path) -> "DataDir":
        return cls(path.expanduser().resolve())

    @property
    def database(self) -> Path:
        return self.root / "munibudget.duckdb"

    @property
    def catalog(self) -> Path:
        return self.root / "documents.json"

    @property
    def level1_manifest(self) -> Path:
        return self.root / "level1_manifest.json"

    @property
    def sites(self) -> Path:
        return self.root / "sites.csv"

    @property
    def listing(self) -> Path:
        return self.root / "authorities.json"

    @property
    def crawl_report(self) -> Path:
        return self.root / "crawl_report.json"

    @property
    def crawls(self) -> Path:
        return self.root / "scrape"

    @property
    def downloads(self) -> Path:
        return self.root / "downloads"

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def own_models(self) -> Path:
        return self.root / "dbt"

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def processed(self) -> Path:
        return self.root / "processed"

    @property
    def removed(self) -> Path:
        return self.root / "removed"

    @property
    def landed(self) -> Path:
        return self.root / "landed"

    @property
    def analysis(self) -> Path:
        return self.root / "analysis"

    @property
    def target(self) -> Path:
        return self.root / "target"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    @property
    def cache(self) -> Path:
        """What the last build made. Deleting it costs one full build and nothing else."""
        return self.root / ".cache"

    @property
    def catalog_copy(self) -> Path:
        return self.cache / "documents.json"

    @property
    def work(self) -> Path:
        """The running build's unfinished files. Each build starts by emptying it."""
        return self.cache / "work"

    def crawl_records(self) -> list[Path]:
        return [path for path in self.crawls.glob("*.json") if path.stem.isdecimal()]

    def document_folder(self, muni_id: int, stem: str) -> Path:
        return self.processed / str(muni_id) / stem

    def landed_files(self, muni_id: int, stem: str) -> list[Path]:
        candidates = (
            kind / f"muni_id={muni_id}" / f"{stem}.parquet" for kind in self.landed.glob("*")
        )
        return sorted(path for path in candidates if path.is_file())

    def is_generated(self, path: Path) -> bool:
        """Whether `path` is one of the data directory's folders that hold no budget to take in."""
        generated = (self.raw, self.processed, self.removed, self.landed, self.analysis)
        return path in (
            *generated,
            self.crawls,
            self.target,
            self.logs,
            self.cache,
            self.own_models,
        )

    def relative(self, path: Path) -> str:
        """The form in which a path is stored. `root / result` gives it back."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()
