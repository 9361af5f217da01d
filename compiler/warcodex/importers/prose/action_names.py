"""Finds the names of a creature's actions in a sentence, even if shortened or inflected."""

import re
from collections.abc import Collection, Iterable

_WORD = re.compile(r"[^\W_]+(?:'s)?")
_IRREGULAR = {
    "feet": "foot",
    "teeth": "tooth",
    "mice": "mouse",
    "octopi": "octopus",
    "succubi": "succubus",
}
_LONGEST_NAME = 8


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class ActionNames:
    """An attack goes by its whole name, or by any part that no other attack has.

    `common` words, such as `attack`, never stand for an action on their own.
    """

    def __init__(self, attacks: list[str], others: Iterable[str], common: Collection[str]) -> None:
        stems = {name: stems_of(name)[:_LONGEST_NAME] for name in [*others, *attacks]}
        owners: dict[tuple[str, ...], set[str]] = {}
        for name in attacks:
            whole = stems[name]
            for start in range(len(whole)):
                for end in range(start + 1, len(whole) + 1):
                    owners.setdefault(whole[start:end], set()).add(name)
            # `Long Sword` is also `longsword`.
            owners.setdefault(stems_of("".join(words_in(name))), set()).add(name)
        names = {part: min(owner) for part, owner in owners.items() if len(owner) == 1}
        names |= {whole: name for name, whole in stems.items()}
        common_stems = set(map(_stem, common))
        self._names = {run: name for run, name in names.items() if not set(run) <= common_stems}

    def split(self, words: list[str]) -> tuple[list[str], list[str]]:
        """The actions that the words name, and the words that are left."""
        stems, names, rest, place = tuple(map(_stem, words)), [], [], 0
        while place < len(words):
            for end in range(min(len(words), place + _LONGEST_NAME), place, -1):
                as_one_word = (_stem("".join(words[place:end])),)
                if name := self._names.get(stems[place:end]) or self._names.get(as_one_word):
                    names.append(name)
                    place = end
                    break
            else:
                rest.append(words[place])
                place += 1
        return names, rest


def stems_of(name: str) -> tuple[str, ...]:
    return tuple(map(_stem, words_in(name)))


def _stem(word: str) -> str:
    """The same for `claws` and `claw`, `hooves` and `hoof`, `bites` and `bite`."""
    word = _IRREGULAR.get(word, word.removesuffix("'s"))
    word = re.sub(r"(?<=\w\w)(?:ves|ve|fe)$", "f", word)
    return re.sub(r"(?<=\w\w)[aeiy]+$", "", re.sub(r"(?<=\w\w)(?:s|ses|sses|ss)$", "", word))
