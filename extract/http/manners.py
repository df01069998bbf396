"""How we introduce ourselves to a server, and how long we wait for one that is busy."""

import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version

ROBOTS_NAME = "munibudget"
TOO_MANY_REQUESTS, UNAVAILABLE = 429, 503
BUSY = (TOO_MANY_REQUESTS, UNAVAILABLE)
RETRIES = 2
# Before the first retry. It doubles for each further one.
BACKOFF_SECONDS = 2
# The longest wait that a Crawl-delay or a Retry-After may ask for.
MAX_WAIT_SECONDS = 120


def user_agent() -> str:
    about = ["collects the published budgets of Israeli local authorities"]
    if contact := os.environ.get("MUNIBUDGET_CONTACT", "").encode("ascii", "ignore").decode():
        about.append(" ".join(contact.split()))
    return f"{ROBOTS_NAME}/{version('munibudget')} ({'; '.join(about)})"


def seconds_asked(retry_after: str) -> float:
    """Retry-After gives seconds or a date. Anything else asks for no wait."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0
