"""The little CSS that tables use: rules for a tag, class or id, alone or inside another."""

import re
from collections import defaultdict

from lxml import etree

Element = etree._Element
Properties = dict[str, str]

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
# Rules for paper or for a narrow screen.
MEDIA_BLOCK = re.compile(r"@media(?! (?:screen|all)\s*\{)[^{}@]*+\{(?:[^{}@]*+\{[^{}]*+\})*+\s*\}")
BOLD_TAGS = ("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6")
STRUCK_TAGS = ("s", "strike", "del")
ESCAPE = re.compile(r"\\(?:([0-9a-f]{4})|(.))", re.IGNORECASE)


class StyleSheet:
    def __init__(self, css: str) -> None:
        self._rules: dict[str, Properties] = {tag: {"font-weight": "bold"} for tag in BOLD_TAGS}
        self._rules |= {tag: {"text-decoration": "line-through"} for tag in STRUCK_TAGS}
        # By the element's selector, then by that of one round it, as in "tr.cancelled td".
        self._nested: dict[str, dict[str, Properties]] = defaultdict(dict)
        for rule in MEDIA_BLOCK.sub("", COMMENT.sub("", css).lower()).split("}"):
            selectors, _, body = rule.rpartition("{")
            properties = _properties(body)
            for selector in selectors.rpartition("{")[2].split(","):
                match [part for part in re.split(r"[\s>]+", selector) if part]:
                    case [own]:
                        self._rules.setdefault(own, {}).update(properties)
                    case [outer, own]:
                        self._nested[own].setdefault(outer, {}).update(properties)

    def properties(self, element: Element) -> Properties:
        """What an element sets for itself, leaving aside what it inherits."""
        found: Properties = {}
        selectors = _selectors(element)
        for selector in selectors:
            found |= self._rules.get(selector, {})
        for rules in filter(None, map(self._nested.get, selectors)):
            for outer in reversed(list(element.iterancestors())):
                for selector in _selectors(outer):
                    found |= rules.get(selector, {})
        return found | _properties(element.get("style", ""))


def _selectors(element: Element) -> list[str]:
    """The simple selectors that an element matches, the weakest first."""
    names = [f".{name}" for name in element.get("class", "").lower().split()]
    if identifier := element.get("id"):
        names.append(f"#{identifier.lower()}")
    return [element.tag, *(tag + name for name in names for tag in ("", element.tag))]


def is_struck(properties: Properties) -> bool:
    names = ("text-decoration", "text-decoration-line")
    return any("line-through" in properties.get(name, "") for name in names)


def unescaped(value: str) -> str:
    """A string as Excel writes it in CSS."""
    return ESCAPE.sub(lambda at: at[2] or chr(int(at[1], 16)), value.strip("\"'").rstrip("\\"))


def _properties(body: str) -> Properties:
    declarations = (declaration.partition(":") for declaration in body.lower().split(";"))
    return {
        name.strip(): value.replace("!important", "").strip()
        for name, _, value in declarations
        if value
    }
