"""Powers that call for a saving throw, and the traits that change an army's figures."""

import re
from collections.abc import Iterator
from dataclasses import replace

from warcodex.importers.creature import ABILITIES, DAMAGE_TYPES, Feature, Special, Stat
from warcodex.importers.prose import amounts
from warcodex.importers.prose.text import sentences, without_brackets

_ABILITY = "|".join(f"{key}(?:{name[3:]})?" for key, name in ABILITIES.items())
_SAVE = re.compile(
    rf"\bDC:? ?(?P<dc>\d{{1,2}}),? (?P<ability>{_ABILITY})\b"
    r"(?! (?:\(\w+\) )?check| \(|,? or \w+ check)"
    rf"|\b(?P<first>{_ABILITY})(?: saving throw| save)?\W{{1,3}}DC ?(?P<then>\d{{1,2}})\b",
    re.I,
)
_FAILS = re.compile(r"\bfail|\bunsuccessful", re.I)
_HALF = re.compile(r"\bhal(?:f|ved|ves)\b(?! (?:its|their|of its|cover|speed))", re.I)
_NOT_AT_ONCE = re.compile(
    r"or more|at the (?:start|end) of|for (?:every|each)|per \d|each (?:round|turn)", re.I
)
_TITLE = re.compile(r"(?:[A-Z][a-z']+ ){1,2}[A-Z][a-z']+")
_REGAINS = re.compile(
    r"(?:regains|regenerates|heals|recovers) (\d{1,4})(?: \([^()]*\))? (?:hit points?|hp)\b", re.I
)
_EACH_TURN = re.compile(r"(?:start|beginning|end) of .{0,20}turn|(?:each|per|every) (?:round|turn)")


def read_limit(name: str) -> tuple[int, int]:
    """The recharge and the uses that a name such as `Breath (Recharge 5-6)` gives, or 0."""
    if recharge := re.search(r"recharges?:? (?:on (?:a )?)?([1-6])\b", name, re.I):
        return int(recharge[1]), 0
    if uses := re.search(r"\b(\d{1,2})e? ?(?:/|per )(?:day|rest|short|long|encounter)", name, re.I):
        return 0, int(uses[1])
    return 0, int(bool(re.search(r"recharges? .*rest", name, re.I)))


def read_specials(feature: Feature) -> Iterator[Special]:
    """Each amount of damage that is dealt at once, on a failed save or with none."""
    if feature.specials is not None:
        yield from feature.specials
        return
    name, parts = without_brackets(feature.name), sentences(feature.text)
    recharge, uses = read_limit(feature.name)
    saves = {place: save for place, part in enumerate(parts) if (save := _SAVE.search(part))}
    if not saves and (damages := _to_all(parts)):
        yield Special(
            name, "none", 0, amounts.total(name, damages), damages[0].type, False, recharge, uses
        )
    named = set[str]()
    for place, part in enumerate(parts):
        # One action can offer several, each under a name of its own, as a dragon's breaths are.
        name = part if _TITLE.fullmatch(part) else name
        if place not in saves or name in named:
            continue
        end = min((other for other in saves if other > place), default=len(parts))
        if damages := _on_failure(parts, place, end):
            named.add(name)
            save = saves[place]
            yield Special(
                name,
                ABILITIES[(save["ability"] or save["first"])[:3].lower()],
                int(save["dc"] or save["then"]),
                amounts.total(name, damages),
                max(damages, key=lambda damage: damage.value).type,
                any(_HALF.search(part) for part in parts[place:end]),
                recharge,
                uses,
            )


def _to_all(parts: list[str]) -> list[amounts.Damage]:
    """As in `Each creature within 10 feet takes 7 (2d6) thunder damage`."""
    for part in parts:
        damages = amounts.damages_in(part)
        is_to_all = damages and re.fullmatch(r"(?:Each|All) .* takes?", damages[0].before)
        if is_to_all and not damages[0].after and not re.search(r"\b(?:that|sav\w+|DC)\b", part):
            return list(amounts.always_dealt(damages))
    return []


def _on_failure(parts: list[str], place: int, end: int) -> list[amounts.Damage]:
    """The damage is in the sentence of the save, or in a later one about failing it.

    If the save only halves it, it can be in the sentence before.
    """
    failures = [part for part in parts[place + 1 : min(end, place + 4)] if _FAILS.search(part)]
    before = parts[max(0, place - 1) : place] if _HALF.search(parts[place]) else []
    otherwise = [part for part in parts[place + 1 : end] if "otherwise" in part.lower()]
    for part in [parts[place], *failures[:1], *otherwise[:1], *before]:
        damages = amounts.damages_in(part)
        if damages and not _NOT_AT_ONCE.match(damages[0].after):
            return list(amounts.always_dealt(damages))
    return []


def with_choices_joined(actions: list[Feature]) -> list[Feature]:
    """In plain text, the breaths under `Breath Weapons (Recharge 5-6)` look like more actions."""
    joined: list[Feature] = []
    for action in actions:
        above = joined[-1] if joined else Feature("", "")
        shares_a_word = set(action.name.split()) & set(without_brackets(above.name).split())
        if shares_a_word and re.search("following|below", above.text) and "(" not in action.name:
            text = f"{above.text.rstrip('.:')}. {action.name}. {action.text}"
            joined[-1] = replace(above, text=text)
        else:
            joined.append(action)
    return joined


def read_regeneration(trait: Feature) -> tuple[Stat, list[str]] | None:
    """The hit points that it regains each round, and the damage types that stop it."""
    first = next(iter(sentences(trait.text)), "")
    regains = _REGAINS.search(first)
    is_named = "regenerat" in trait.name.lower()
    if not regains or not (is_named or _EACH_TURN.search(first[regains.end() :])):
        return None
    # Other such traits work only in some place, as in water or in the dark.
    if not is_named and re.search(r"\b(?:while|when|if(?! it has at least))\b", first, re.I):
        return None
    stops = " ".join(re.findall(r"(?:takes?|taken|took|unless|except)\b[^.]*", trait.text.lower()))
    types = [type for type in DAMAGE_TYPES if re.search(rf"\b{type}\b", stops)]
    return Stat(int(regains[1]), without_brackets(trait.name)), types


def read_ally_bonus(trait: Feature) -> Stat | None:
    """The damage that a trait adds once a turn when an ally is near, as Sneak Attack does."""
    name = without_brackets(trait.name)
    for sentence in sentences(trait.text):
        is_near_ally = re.search(r"\ball(?:y|ies)\b", sentence) and "within" in sentence
        is_own = not re.search(r"\ball(?:y|ies)\b[^.]{0,80}\bdeals?\b", sentence)
        if (is_near_ally and is_own) or name.lower() in ("sneak attack", "martial advantage"):
            for damage in amounts.damages_in(sentence):
                if re.search(r"extra|additional", f"{damage.before[-15:]} {damage.after[:15]}"):
                    return amounts.total(name, [damage])
    return None
