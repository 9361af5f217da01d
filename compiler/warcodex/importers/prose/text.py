"""Takes out of a text what says nothing: markup, odd spellings of signs, and a scanner's slips."""

import html
import re

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‒‑‐", "-")
    | dict.fromkeys("*_\u00ad", "")
    | {"’": "'", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}
)
_TIMES = re.compile(r"(?<=[\d)])(?:[*_]| \* )(?=[\d(])")
_DASH = re.compile(r"(?<=[a-z])—(?=[a-z])")
_SCANNED_DICE = re.compile(r"\b(?=\w{0,5}\d)(?=\w{0,5}[lIO])[\dlIO]{1,2}d[\dlIO]{1,3}\b")
_SCANNED_DIGITS = str.maketrans("lIO", "110")
_LINK = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()\s]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]"
)
_BREAK = re.compile(r"</?(?:br|p|li|div|tr|td|th|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_BRACKETS = re.compile(r" ?\([^()]*\)")


def tidy(text: str) -> str:
    """One line, with no emphasis and one kind of minus sign."""
    text = _DASH.sub(" - ", _TIMES.sub("×", text)).translate(_SIGNS)
    return " ".join(_SCANNED_DICE.sub(lambda d: d[0].translate(_SCANNED_DIGITS), text).split())


def without_markup(text: str) -> str:
    """The words of HTML tags and of Markdown links."""
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", text)))


def plain(text: str) -> str:
    return tidy(without_markup(text))


def without_brackets(text: str) -> str:
    return _BRACKETS.sub("", text).strip(" .:")


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<!\bft)(?<!\bin)[.!](?: |$|(?=[A-Z]))", text) if part]
