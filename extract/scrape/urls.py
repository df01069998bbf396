"""Web addresses: one spelling for each, and what their shape tells."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, urljoin, urlsplit, urlunsplit

from w3lib.url import safe_url_string

from extract.http.names import unquoted

MAX_URL_LENGTH = 2000
DEFAULT_PORTS = {"http": 80, "https": 443}

_DOCUMENT = re.compile(r"\.(pdf|xls[xmb]?|ods|csv|docx?|pptx?|rtf|zip|rar|7z)(?=$|[?&/])", re.I)
_IMAGE = re.compile(r"\.(jpe?g|png|tiff?)$", re.I)
_ASSET = re.compile(r"\.(gif|svg|webp|ico|css|js|woff2?|ttf|mp[34]|avi|mov|wmv|ics|rss|exe)$", re.I)
_SOCIAL = re.compile(
    r"(^|\.)(facebook|instagram|youtube(-nocookie)?|youtu|vimeo|twitter|x|whatsapp|wa|linkedin|"
    r"tiktok|waze|googletagmanager|google-analytics|maps\.google)\.(com|net|be|me)$"
)
_VIEWERS = ("docs.google.com", "drive.google.com", "view.officeapps.live.com")
# Services that show a document as pages to turn, and keep its file to themselves.
_FLIP_BOOK = re.compile(
    r"(^|\.)(fliphtml5|pubhtml5|anyflip|flipbuilder|flippingbook|flipsnack|flipdocs|heyzine|issuu|"
    r"calameo|yumpu|publuu|joomag|publitas|paperturn(-view)?|simplebooklet|scribd|slideshare)"
    r"\.(com|net)$"
)
# They name the visit, not the page, and would make each crawl see new addresses.
_VISIT_PARAMETER = re.compile(r"(utm_\w+|fbclid|gclid|phpsessid|jsessionid)=", re.I)
_VISIT_IN_PATH = re.compile(r";jsessionid=[^/]*|/\(S\(\w+\)\)", re.I)


@lru_cache(maxsize=65536)
def clean_url(reference: str, base: str = "", encoding: str = "utf-8") -> str | None:
    """The HTTP(S) address that a browser would ask for, or None if there is none."""
    try:
        joined = urljoin(base, reference.strip().replace("\\", "/"))
        parts = urlsplit(safe_url_string(joined, encoding=encoding))
        if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
            return None
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
        if parts.port not in (None, DEFAULT_PORTS[parts.scheme]):
            host += f":{parts.port}"
    except ValueError:
        return None
    query = "&".join(each for each in parts.query.split("&") if not _VISIT_PARAMETER.match(each))
    url = urlunsplit((parts.scheme, host, _VISIT_IN_PATH.sub("", parts.path) or "/", query, ""))
    return url if len(url) <= MAX_URL_LENGTH else None


def typed_url(text: str) -> str | None:
    """An address as a person types it, perhaps with no scheme."""
    text = text.strip()
    if re.search(r"\s", text.partition("://")[2].partition("/")[0] if "://" in text else text):
        return None
    return clean_url(text if "://" in text else f"https://{text}")


def site_of(url: str) -> str:
    """The host and any unusual port, without "www."."""
    return urlsplit(url).netloc.removeprefix("www.")


def is_within(url: str, site: str) -> bool:
    return f".{site_of(url)}".endswith(f".{site}")


def name_in(url: str) -> str:
    """The file or page that an address names, in its query or else at its path's end."""
    parts = urlsplit(url)
    values = [unquoted(each.partition("=")[2]) for each in parts.query.split("&")]
    named = next((value for value in values if _DOCUMENT.search(value)), unquoted(parts.path))
    return named.rstrip("/").rpartition("/")[2]


def folders_in(url: str) -> str:
    return unquoted(urlsplit(url).path.rstrip("/").rpartition("/")[0])


def names_a_document(url: str) -> bool:
    return bool(_DOCUMENT.search(url.split("/", 3)[-1]))


def names_an_image(url: str) -> bool:
    return bool(_IMAGE.search(urlsplit(url).path))


def names_an_asset(url: str) -> bool:
    return bool(_ASSET.search(urlsplit(url).path))


def is_social(url: str) -> bool:
    """Videos, maps, counters and sharing buttons, which stand on every page and hold no budget."""
    parts = urlsplit(url)
    is_widget = site_of(url) == "google.com" and parts.path.startswith(("/maps", "/recaptcha"))
    return is_widget or bool(_SOCIAL.search(parts.hostname or ""))


def is_flip_book(url: str) -> bool:
    return bool(_FLIP_BOOK.search(urlsplit(url).hostname or "")) and not names_a_document(url)


def without_viewer(url: str) -> str:
    """The file that an online viewer, or a site's own copy of PDF.js, is asked to show."""
    parts = urlsplit(url)
    if parts.hostname not in _VIEWERS and not parts.path.endswith("/viewer.html"):
        return url
    shown = (value for name, value in parse_qsl(parts.query) if name in ("url", "src", "file"))
    return clean_url(next(shown, url), url) or url


def shape_of(url: str) -> str:
    """The same for all the pages of a calendar, or of any other numbered series."""
    return re.sub(r"\d+", "0", re.sub(r"=[^&]*", "=", unquoted(url)))
