"""The creatures of the SRD, as armies. `scripts/make_bestiary.py` makes the files beside this."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from warcodex.diagnostics import Faults, Span, fault, quoted, suggest
from warcodex.importers import challenge
from warcodex.importers.army import Army, Entry
from warcodex.importers.creature import CREATURE_TYPES
from warcodex.importers.prose.action_names import stems_of
from warcodex.importers.prose.text import without_brackets

# The edition that is asked for, and the document that its figures are from.
EDITIONS = {"5.1": "SRD 5.1", "5.2": "SRD 5.2.1"}


@dataclass(frozen=True)
class Monster:
    name: str
    type: str
    challenge: str
    # For each field of its army: the value, where it came from, and the same for each item.
    fields: dict[str, list[Any]] = field(repr=False)
    notes: list[str]

    def value(self, name: str) -> Any:
        return self.fields[name][0]

    @property
    def spellings(self) -> set[tuple[str, ...]]:
        """`Werewolf, Hybrid Form` is also a werewolf, and `Succubus/Incubus` either."""
        short = without_brackets(self.name).partition(",")[0]
        names = [self.name, *short.split("/"), *re.findall(r"\((\w{9,})\)", self.name)]
        return set(map(stems_of, names))


@cache
def _monsters(srd: str) -> list[Monster]:
    if srd not in EDITIONS:
        raise fault("bad-value", f"There is no SRD {quoted(srd)}.", None, "Choose 5.1 or 5.2.")
    records = json.loads(files(__name__).joinpath(f"srd-{srd}.json").read_bytes())
    return [Monster(**record) for record in records]


def armies(names: Sequence[str], srd: str) -> list[Army]:
    """One for each creature that is named, in any letter case, in the singular or the plural."""
    # The shell splits `young red dragon`, unless it is in quotes.
    if not all(_named(name, srd) for name in names) and _named(" ".join(names), srd):
        names = [" ".join(names)]
    found, faults = {}, Faults()
    for name in names:
        if not (forms := _named(name, srd)):
            message = f"The SRD {srd} has no creature {quoted(name)} that can be an army."
            faults.add(fault("unknown-name", message, None, _help(name, srd)))
            continue
        best = max(forms, key=lambda it: (it.value("damage"), "Hybrid" in it.name))
        found[best.name] = army = _army(best, srd)
        if others := [quoted(form.name) for form in forms if form is not best]:
            army.enter("name", best.name.partition(",")[0])
            army.notes.append(f"This is {quoted(best.name)}. There is also {' and '.join(others)}.")
    faults.stop_if_any()
    return list(found.values())


def search(words: str, type: str, ratings: str, srd: str) -> list[Monster]:
    """Those with all the `words` in their name or type. `ratings` is one, or such as `1/2-3`."""
    types = {stems_of(it): it for it in CREATURE_TYPES}
    if type and stems_of(type) not in types:
        message = f"There is no type of creature {quoted(type)}."
        raise fault("bad-value", message, None, suggest(type, CREATURE_TYPES))
    low, high = _range(ratings or "0-30")
    return [
        monster
        for monster in _monsters(srd)
        if (not type or monster.type == types[stems_of(type)])
        and low <= Fraction(monster.challenge) <= high
        and all(
            word in " ".join(stems_of(f"{monster.name} {monster.type}")) for word in stems_of(words)
        )
    ]


def _range(ratings: str) -> tuple[Fraction, Fraction]:
    ends = [challenge.rating_in(end) for end in re.split(r"[-–]|\.\.|to", ratings, maxsplit=1)]
    if ends[0] is None or ends[-1] is None:
        message = f"{quoted(ratings)} is not a challenge rating."
        raise fault("bad-value", message, None, "Write one such as 1/4, or a range such as 2-5.")
    return min(ends[0], ends[-1]), max(ends[0], ends[-1])


def _named(name: str, srd: str) -> list[Monster]:
    """Several, if the name is that of a creature with several forms."""
    wanted, monsters = stems_of(name), _monsters(srd)
    exact = [it for it in monsters if stems_of(it.name) == wanted]
    return exact or [it for it in monsters if wanted in it.spellings]


def _help(name: str, srd: str) -> str:
    names = {monster.name.lower(): monster.name for monster in _monsters(srd)}
    near = [monster.name for monster in search(name, "", "", srd)] if len(name) > 2 else []
    near = near or [names[it] for it in get_close_matches(name[:100].lower(), names, 3, 0.7)]
    advice = [f"Did you mean {' or '.join(map(quoted, near[:6]))}?"] if near else []
    advice += [f"The SRD {it} has it: add --srd {it}." for it in EDITIONS if _named(name, it)]
    return " ".join([*advice, "`warcodex muster --list` shows them all."])


def _army(monster: Monster, srd: str) -> Army:
    army = Army(Span("the bestiary"), EDITIONS[srd], notes=list(monster.notes))
    army.enter("name", monster.name)
    for name, (value, source, *item_sources) in monster.fields.items():
        army.entries[name] = Entry(army.node(value), source, (), tuple(item_sources))
    credit = "by Wizards of the Coast LLC, under CC-BY-4.0"
    army.enter("based_on", f"{EDITIONS[srd]} {monster.name}, {credit}.")
    return army
