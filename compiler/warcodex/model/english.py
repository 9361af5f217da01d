"""Enough English to make a verb agree with a name. web/engine/english.js guesses alike."""

import re

# What follows one of these only describes the head noun, as in "Order of Knights".
_AFTER_HEAD = re.compile(r"[(\[,:]|[ -](?:of|the|at|in|on|from|for|with|under)[ -]")
_PLURAL = re.compile(
    r"(?:[^ius'’]s|ae|[^o]men|women|folk|people|children|dead|magi|mice|geese|oxen)$|^men$"
)
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "it": "they", "its": "their"}


def is_plural(name: str) -> bool:
    """A guess from the last word before any description, or from an "and"."""
    head = _AFTER_HEAD.split(name.lower())[0]
    words = re.findall(r"[a-zà-ÿ'’&]+", head) or [""]
    return "and" in words or "&" in words or bool(_PLURAL.search(words[-1]))


def agreeing(name: str, name_is: str, one: str, many: str) -> str:
    return many if name_is == "plural" or (name_is != "singular" and is_plural(name)) else one


def plural_of(words: str) -> str | None:
    """As "are beaten" for "is beaten". None if the first word is not a singular verb."""
    first, space, rest = words.partition(" ")
    if first in _IRREGULAR:
        return _IRREGULAR[first] + space + rest
    for ending, plural in (("(?<=\\w\\w)ies", "y"), ("(?<=ss|sh|ch|zz|.x|.o)es|(?<!s)s", "")):
        if found := re.search(f"(?:{ending})$", first):
            return first[: found.start()] + plural + space + rest
    return None
