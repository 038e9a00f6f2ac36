"""The CSS that a web page declares for each of its elements."""

from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2
from lxml.etree import _Element

Declared = dict[str, str]


def declared_styles(root: _Element) -> dict[_Element, Declared]:
    """Each element's own properties, from its attribute and the page's rules, in lower case. Nothing is inherited."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter("style"):
        for rule in _rules(tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as a browser does
            for selector in selectors:
                matcher.add_selector(selector, _declarations(rule.content))
    styles = {}
    for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree():
        matched = [each for _, _, pseudo, declarations in matcher.match(wrapper) if not pseudo for each in declarations]
        matched += _declarations(wrapper.etree_element.get("style", ""))
        matched.sort(key=lambda each: each.important)
        styles[wrapper.etree_element] = {
            each.lower_name: tinycss2.serialize(each.value).strip().lower() for each in matched
        }
    return styles


def is_struck(style: Declared) -> bool:
    return any("line-through" in style.get(name, "") for name in ("text-decoration", "text-decoration-line"))


def _rules(nodes: list[Any]) -> Iterator[Any]:
    """Those that hold on any screen: not those for a printer, a phone or a dark theme."""
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.lower_at_keyword == "media" and node.content:
            media = {each.strip().removeprefix("only ") for each in tinycss2.serialize(node.prelude).lower().split(",")}
            if media & {"all", "screen"}:
                yield from _rules(tinycss2.parse_rule_list(node.content))


def _declarations(source: Any) -> list[Any]:
    return [each for each in tinycss2.parse_blocks_contents(source) if each.type == "declaration"]
