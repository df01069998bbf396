"""Why an address gave no content."""

from typing import Literal

Cause = Literal[
    "blocked",
    "robots",
    "private",
    "unreachable",
    "gone",
    "too_large",
    "too_slow",
    "limit",
    "script",
    "viewer",
    "unreadable",
]


class FetchFailure(Exception):
    """`reason` is a phrase for the crawl report."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause, self.reason = cause, reason


class PassingFailure(FetchFailure):
    """Another try may succeed."""
