"""What the headings of a roster's columns mean. Every word of a heading counts."""

import re
from collections.abc import Sequence

from warcodex.diagnostics import nearest
from warcodex.importers.creature import ABILITIES

_HEADINGS = {
    "name": "army, unit, army name, unit name",
    "members": "count, qty, quantity, head count, troops, soldiers, men, army size, "
    "unit size, number of members",
    "member_hp": "hp, hit points, hp each, hit points each, hp per member, member hit points, "
    "hit points of one, hit points per member, health",
    "ac": "armor class, armour class, armor, armour",
    "attack_bonus": "to hit, hit, attack, atk, atk bonus, hit bonus, to hit bonus, attack mod, "
    "attack modifier, melee bonus",
    "damage": "dmg, avg damage, avg dmg, average damage, damage per hit, melee damage",
    "wisdom_save": "morale save, morale bonus",
    "member_xp": "xp, exp, experience, xp each, xp per member, xp of one",
    "ammunition": "ammo, volleys",
    "ranged_bonus": "ranged to hit, ranged attack, ranged attack bonus",
    "ranged_damage": "ranged dmg",
    "max_hp": "total hp, total hit points, hp total",
    "description": "notes, note",
    "challenge": "cr, challenge rating",
}
# These mean a field only where no other column gives it.
_FALLBACKS = {"creature": "name", "monster": "name"}
# These head a head count as often as they head the numbers of the rows.
_NUMBERS = ("no", "nr", "num", "number", "#")
# What a heading can have in brackets, and mean the same.
_NEUTRAL = re.compile(
    r"avg|average|mean|dice|each|ea|one|ofone|single|per(member|creature|soldier|model|hit|round)"
    r"|bonus|mod|modifier|melee|ft|feet|optional|"
)
_BRACKETS = re.compile(r"([^()\[\]]*)[(\[]([^()\[\]]*)[)\]]\s*")


class Headings:
    """A meaning is a field, "challenge", an ability's name alone or with `_score`, or ""."""

    def __init__(self, fields: Sequence[str]) -> None:
        self.meanings = _meanings(fields)

    def meaning(self, heading: str) -> str:
        spellings = [heading]
        if parts := _BRACKETS.fullmatch(heading):
            spellings.append(f"{parts[2]} {parts[1]}")
            if _NEUTRAL.fullmatch(_key(parts[2])) or self._is_alias(parts[1], parts[2]):
                spellings.append(parts[1])
        return next(filter(None, (self.meanings.get(_key(each)) for each in spellings)), "")

    def before_brackets(self, heading: str) -> str:
        """What it would mean without what it has in brackets."""
        return self.meanings.get(_key(re.split(r"[(\[]", heading)[0]), "")

    def fallback(self, heading: str) -> str:
        return "members" if is_number_heading(heading) else _FALLBACKS.get(_key(heading), "")

    def nearest(self, heading: str) -> str:
        return self.meanings.get(nearest(_key(heading), self.meanings) or "", "")

    def _is_alias(self, one: str, other: str) -> bool:
        """As in `Armor Class (AC)`."""
        return self.meanings.get(_key(one)) == self.meanings.get(_key(other))


def is_number_heading(heading: str) -> bool:
    return _key(heading) in _NUMBERS


def field_named(word: str) -> str:
    """The field that a usual word such as `hp` stands for, or else the word itself."""
    meaning = _meanings(()).get(_key(word), "")
    is_field = meaning != "challenge" and (meaning in _HEADINGS or meaning.endswith("_save"))
    return meaning if is_field else word


def _meanings(fields: Sequence[str]) -> dict[str, str]:
    meanings = {name: field for field, names in _HEADINGS.items() for name in names.split(", ")}
    for short, ability in ABILITIES.items():
        for name in (short, ability):
            meanings |= {name: ability, f"{name} score": f"{ability}_score"}
            for word in ("save", "saving throw", "save bonus", "mod", "modifier"):
                meanings[f"{name} {word}"] = f"{ability}_save"
    meanings |= {name: name for name in (*fields, "id", "system", "challenge")}
    # A cell cannot hold them, and a column of that name has notes.
    meanings.pop("specials", None)
    return {_key(name): meaning for name, meaning in meanings.items()}


def _key(heading: str) -> str:
    """Without spacing and punctuation. A sign such as `%` or `×` says something, so it stays."""
    return re.sub(r"[-\s_.,:*?'’\"()\[\]]|^\+|\+$", "", heading.lower().replace("/", "per"))
