"""An attack: its bonus, whether it is melee or ranged, and the damage of one hit."""

import re

from warcodex.importers.creature import Attack, Feature, Stat
from warcodex.importers.prose import amounts
from warcodex.importers.prose.amounts import Damage
from warcodex.importers.prose.text import sentences, tidy, without_brackets

_WAYS = r"(?:melee|ranged)(?: ?(?:or|/|and) ?(?:melee|ranged))?"
# How an attack starts: `Melee Weapon Attack:`, or with its bonus alone.
OPENING = re.compile(
    rf"(?:(?P<ways>{_WAYS})(?P<kind>(?: ?(?:weapon|spell|magical|magic|power|natural|or)){{0,3}})"
    r" ?attack(?: roll)? ?(?::|[.,;]?(?= ?[-+] ?\d))"
    rf"|(?:(?P<way>{_WAYS})|(?:weapon |spell )?attack(?: roll)?)[.,:;]? ?(?=[-+] ?\d)"
    r"|(?=[-+] ?\d{1,2} to hit(?! with spell))|(?=to hit:? ?[-+]\d))",
    re.I,
)
_BONUS = re.compile(r"\W{0,3}?(?:to hit:? ?)?([-+]? ?\d{1,3})(?![\dd])(?! ?(?:\+|plus) ?\w)", re.I)
_HIT = re.compile(r"(?<!to )(?<!on a )\bHit ?:|(?<=[.,;] )Hit\b[-.,]?", re.I)
_DISTANCE = re.compile(
    r"(?:(reach|range)d?:? ?)?(\d+)( ?(?:ft\.?)?/ ?\d+)?( ?(?:ft|feet|'|m\b))?", re.I
)
_BEFORE_DAMAGE = re.compile(r"(?:(?:the )?(?:target|creature|it) takes|deals|for|damage:?)?", re.I)
_NO_DAMAGE = re.compile(r"\b(?:DC|sav(?:e|ing)|must|takes?|condition|until)\b", re.I)
# Damage that a save halves, as in `plus 7 (2d6) poison damage, or half with a successful save`.
_HALVED = re.compile(r"(?:(?!must).)*\bor (?:takes |one-)?half|\(DC")
_ALSO = re.compile(
    r"(?:the (?:target|creature)|it) (?:also takes|takes an (?:extra|additional))", re.I
)


def read_attacks(feature: Feature) -> tuple[Attack, ...]:
    """The attack that an action describes, if it is one.

    A file's own fields are often wrong, so they are believed only where there is no text at all.
    """
    if feature.attacks is not None:
        return feature.attacks
    name, text = without_brackets(feature.name) or "Its attack", feature.text
    if not text and feature.bonus is not None and (mean := amounts.average(feature.dice)):
        warning = f"{name} has no text, so it is taken to be a melee attack."
        damage = Stat(mean, f"{name}: {feature.dice}", (warning,))
        return (Attack(name, Stat(feature.bonus, name), damage),)
    opening = OPENING.search(text)
    # Far into a text, a bare bonus belongs to something else, such as a summoned creature.
    if not opening or (not opening["ways"] and opening.start() > 60):
        return ()
    return (_attack(name, feature, opening),)


def _attack(name: str, feature: Feature, opening: re.Match[str]) -> Attack:
    if not (written := _BONUS.match(feature.text, opening.end())):
        return Attack(name, problem="has no number to hit")
    to_hit = int(written[1].replace(" ", ""))
    targets, damages = _split_at_hit(feature.text[written.end() :])
    if not damages:
        return Attack(name, problem="has no plain damage on a hit")
    is_melee, is_ranged = _ways(opening["ways"] or opening["way"] or "", targets)
    damages[1:] = [it for it in damages[1:] if not _HALVED.match(it.after)]
    melee, ranged = (list(amounts.always_dealt(damages, at_range)) for at_range in (False, True))

    bonus_warnings = warnings = tuple[str, ...]()
    if feature.bonus not in (None, to_hit):
        bonus_warnings = (_disagreement(name, f"{to_hit:+} to hit", f"{feature.bonus:+}"),)
    spellings = (_spelling(melee[0].dice), _spelling(ranged[0].dice))
    if feature.dice and _spelling(feature.dice) not in spellings:
        warnings = (_disagreement(name, f"{melee[0].dice} damage", feature.dice),)
    return Attack(
        name,
        Stat(to_hit, name, bonus_warnings),
        amounts.total(name, melee, warnings) if is_melee else None,
        amounts.total(name, ranged, warnings) if is_ranged else None,
        melee[0].type,
        is_spell="spell" in opening[0].lower(),
    )


def _split_at_hit(text: str) -> tuple[str, list[Damage]]:
    """What says whom it can hit, and the amounts in the sentence about a hit."""
    if hit := _HIT.search(text):
        targets, start = text[: hit.start()], hit.end()
    elif first := amounts.damages_in(text):
        targets = first[0].before
        start = text.index(targets) + len(targets)
        if _NO_DAMAGE.search(without_brackets(targets)):
            return targets, []
    else:
        return text, []
    sentence, following, *_ = *sentences(text[start:].lstrip(" .:")), "", ""
    if also := _ALSO.match(following):
        sentence += f", plus{following[also.end() :]}"
    damages = amounts.damages_in(sentence)
    return targets, damages if damages and _BEFORE_DAMAGE.fullmatch(damages[0].before) else []


def _ways(named: str, targets: str) -> tuple[bool, bool]:
    """Whether it can be made in melee, and at range."""
    reaches = ranges = False
    for word, feet, long, unit in _DISTANCE.findall(without_brackets(targets)):
        if word or long or unit:
            is_far = word.lower() == "range" or bool(long) or (not word and int(feet[:4]) >= 30)
            reaches, ranges = reaches or not is_far, ranges or is_far
    if named and not (reaches and ranges):
        return "melee" in named.lower(), "ranged" in named.lower()
    return reaches or not ranges, ranges


def _spelling(dice: str) -> str:
    return tidy(dice).lower().replace(" ", "").removesuffix("+0").removesuffix("d1")


def _disagreement(name: str, text: str, field: str) -> str:
    return f"The text of {name} says {text}, and its fields disagree ({field}). The text is used."
