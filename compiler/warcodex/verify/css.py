"""Finds what a page's CSS hides. It knows the plain ways to hide text, and is no browser."""

import re
from functools import lru_cache

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_STATEMENT = re.compile(r"([^{};]*)([{};])")
_HIDING = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|color\s*:\s*transparent"
    r"|(opacity|font-size)\s*:\s*0(\.0*)?(?![.\d]))",
    re.IGNORECASE,
)
# The HTML parser knows none of these. A pseudo-element holds none of our text, and a page on paper
# has no focus. The rest are taken to match, since that errs toward a report.
_NEVER = re.compile(r"::[\w-]+|:(before|after|target|visited|focus-[a-z]+)(?![\w-])")
_ALWAYS = re.compile(r":(lang|dir)\([^)]*\)|:(defined|scope)(?![\w-])")
# It also tries `:is(table) td` against a cell's parent alone, but gets `*:is(table) td` right.
_BARE_PSEUDO_CLASS = re.compile(r"(?<![^\s>+~,(]):")


def hides(declarations: str) -> bool:
    return bool(_HIDING.search(declarations))


@lru_cache(maxsize=8)
def hiding_selectors(css: str) -> tuple[str, ...]:
    selectors: list[str] = []
    open_rules: list[str] = []
    for text, end in _STATEMENT.findall(_COMMENT.sub("", css)):
        outer = open_rules[-1] if open_rules else ""
        if end == "{":
            open_rules.append(_nested(outer, text.strip()))
        elif outer and hides(text):
            selectors.append(_for_the_parser(outer))
        if end == "}" and open_rules:
            open_rules.pop()
    return tuple(selectors)


def _for_the_parser(selector: str) -> str:
    known = _NEVER.sub(":not(*)", _ALWAYS.sub(":is(*)", selector))
    return _BARE_PSEUDO_CLASS.sub("*:", known)


def _nested(outer: str, selector: str) -> str:
    if selector.startswith("@"):
        return outer
    if not outer:
        return selector
    return (selector if "&" in selector else f"& {selector}").replace("&", f":is({outer})")
