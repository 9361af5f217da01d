"""Looks for strays and secrets in what is left of a page once its cells are compared."""

import re
from collections.abc import Iterable

from warcodex.model.system import System
from warcodex.model.values import Unit, in_words
from warcodex.verify.html import Element

# The only figures in the fixed wording of a page are about its paper.
_PAPER = re.compile(r"\bA4\b|\b(50 mm )?at 100%")
_IN_MARKUP = re.compile(r"<!--(.*?)-->|\bcontent\s*:\s*([\"'].*?)[;}]", re.DOTALL)
# A long name may be cut short, so it is known by its start.
_START_OF_A_NAME = 12


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"(?<=\d),(?=\d{3})", "", text)))


def figures(words: Iterable[str]) -> set[str]:
    return {word for word in words if re.search(r"\d", word)}


def unread_words(page: Element, names: Iterable[str] = ()) -> set[str]:
    """Those that no comparison took in, but for the words of these names where one is written."""
    starts = [(name[:_START_OF_A_NAME], " ".join(words_in(name))) for name in names]
    found: set[str] = set()
    for text in set(page.unread()):
        named = " ".join(words for start, words in starts if start in text)
        found |= {word for word in words_in(_PAPER.sub("", text)) if word not in named}
    return found


def words_in_markup(html: str) -> set[str]:
    """Those in comments, and those that a style sheet puts on the page."""
    return words_in(" ".join(map("".join, _IN_MARKUP.findall(html))))


def secret_figures(system: System, units: Iterable[Unit]) -> set[str]:
    """The figures in the units' secret fields that are not in a public one too."""
    public, secret = set[str](), set[str]()
    for unit in units:
        for field in system.kinds[unit.kind].fields.values():
            (secret if field.secrecy else public).update(words_in(in_words(unit[field.name])))
    return figures(secret - public)
