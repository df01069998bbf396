"""The little CSS that spreadsheet exports use: rules for a tag or a class, and inline styles."""

import re
from collections.abc import Mapping

Properties = dict[str, str]

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
BOLD_TAGS = ("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6")
STRUCK_TAGS = ("s", "strike", "del")
ESCAPE = re.compile(r"\\(?:([0-9a-f]{4})|(.))", re.IGNORECASE)


class StyleSheet:
    def __init__(self, css: str) -> None:
        self._rules: dict[str, Properties] = {tag: {"font-weight": "bold"} for tag in BOLD_TAGS}
        self._rules |= {tag: {"text-decoration": "line-through"} for tag in STRUCK_TAGS}
        for rule in COMMENT.sub("", css).split("}"):
            selectors, _, body = rule.partition("{")
            properties = _properties(body)
            for selector in selectors.lower().split(","):
                self._rules.setdefault(selector.strip(), {}).update(properties)

    def properties(self, tag: str, attributes: Mapping[str, str]) -> Properties:
        """What an element sets for itself, leaving aside what it inherits."""
        found = dict(self._rules.get(tag, ()))
        for name in attributes.get("class", "").lower().split():
            found |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        return found | _properties(attributes.get("style", ""))


def is_struck(properties: Properties) -> bool:
    names = ("text-decoration", "text-decoration-line")
    return any("line-through" in properties.get(name, "") for name in names)


def unescaped(value: str) -> str:
    """A string as Excel writes it in CSS."""
    return ESCAPE.sub(lambda at: at[2] or chr(int(at[1], 16)), value.strip("\"'").rstrip("\\"))


def _properties(body: str) -> Properties:
    declarations = (declaration.partition(":") for declaration in body.lower().split(";"))
    return {name.strip(): value.strip() for name, _, value in declarations if value}
