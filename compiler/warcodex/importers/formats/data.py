"""JSON from another program, where anything can be missing, null or of an unexpected type."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from warcodex.importers.creature import ABILITIES, MOVES, SIZES, Feature, Stat, Unusable, modifier
from warcodex.importers.prose.amounts import read_amount
from warcodex.importers.prose.labels import read_speeds
from warcodex.importers.prose.text import plain
from warcodex.source.scalars import number_in

_HIT_DICE = dict(zip(SIZES, (4, 6, 8, 10, 12, 20), strict=True))


@dataclass(frozen=True)
class Data:
    """`data["a.b"]` never fails: what is not there is empty."""

    value: object
    path: str = ""

    def __getitem__(self, keys: str) -> "Data":
        value = self.value
        for key in keys.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Data(value, f"{self.path}.{keys}".lstrip("."))

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Data"]:
        """The items of a list. One thing alone stands for a list of one."""
        items = self.value if isinstance(self.value, list) else [self.value]
        return (Data(item, self.path) for item in items if item is not None)

    @property
    def fields(self) -> dict[str, object]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def first(self) -> "Data":
        return next(iter(self), Data(None, self.path))

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return f"{self.value:.15g}"
        return str(self.value).strip() if isinstance(self.value, str | int) else ""

    @property
    def words(self) -> str:
        """A text, or a list of texts with commas between them."""
        return ", ".join(filter(None, (item.text for item in self)))

    @property
    def number(self) -> int | None:
        """None if it is empty. Something else in place of a number is never passed over."""
        if self.value in (None, ""):
            return None
        if (number := number_in(self.text)) is None:
            raise Unusable(f"its `{self.path}` is not a whole number")
        return number


def scores(record: Data) -> dict[str, int]:
    """Under either the long names of the abilities or the short ones."""
    found = {key: record[name if name in record else key].number for key, name in ABILITIES.items()}
    return {key: score for key, score in found.items() if score is not None}


def saves(bonuses: dict[str, Data]) -> dict[str, Stat]:
    found = {key: bonus.number for key, bonus in bonuses.items()}
    return {key: Stat(n, "its saving throw") for key, n in found.items() if n is not None}


def hit_points(total: Data, dice: Data) -> Stat | None:
    if total.number is None:
        return read_amount(dice.text)
    return read_amount(f"{total.number} ({dice.text.strip('()')})") or Stat(total.number, "")


def named_saves(pairs: Iterable[tuple[str, Data]]) -> dict[str, Stat]:
    """Each under an ability's name, long or short, in any letter case."""
    return saves({key: bonus for name, bonus in pairs if (key := name[:3].lower()) in ABILITIES})


def feature(
    name: str, text: str, limit: str = "", bonus: int | None = None, dice: str = ""
) -> Feature:
    """`limit` is as a stat block has it: `Recharge 5-6` or `3/Day`."""
    name = plain(f"{name} ({limit})" if limit else name)
    return Feature(name.strip(" .:"), plain(text), bonus, dice)


def features(entries: Data, name: str = "name", text: str = "desc") -> list[Feature]:
    return [feature(entry[name].text, entry[text].text) for entry in entries]


def speeds(speed: Data) -> dict[str, int]:
    written = {move: speed[move]["number"].text or speed[move].text for move in MOVES}
    words = ", ".join(f"{move} {feet}" for move, feet in written.items() if feet[:1].isdigit())
    return read_speeds(speed.words or words)


def hit_dice(count: Data, sides: int | None, size: str, scores: dict[str, int]) -> Data:
    """For a format that holds no totals. With no `sides`, the die goes by the creature's size."""
    sides = sides or _HIT_DICE.get(size.lower())
    if not (count.number and sides and "con" in scores):
        return Data(None)
    return Data(f"{count.number}d{sides}{count.number * modifier(scores['con']):+}")
