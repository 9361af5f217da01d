"""A move, and what each audience should be shown after it."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from warcodex.model.system import Field, System
from warcodex.model.types import NUMBER, ListOf, Secrecy, UnitOf, is_showable, item_type
from warcodex.model.values import Unit, Value, in_words
from warcodex.resolver import battles
from warcodex.resolver.actions import Outcome
from warcodex.resolver.interpreter import evaluate
from warcodex.resolver.labels import label_of, title_of, winner_names
from warcodex.source.scalars import title_from
from warcodex.verify.battles.display import Widget, display_of
from warcodex.verify.battles.unit_store import units_in

AUDIENCES = {"public": Secrecy.PUBLIC, "gm": Secrecy.GM}
_NONE = dict.fromkeys(AUDIENCES, ())
Parts = Sequence[tuple[str, str]]


class PanelLine(NamedTuple):
    """A line of the panel. Its `owner` is a unit's name, or blank for the battle."""

    owner: str
    label: str
    text: str
    # Where its bar is full, if it has one.
    max: int | None = None


class Offer(NamedTuple):
    # The unit's.
    key: str
    name: str
    damage: int
    type: str

    @property
    def words(self) -> str:
        return f"{self.damage} {self.type and f'{self.type} '}damage"


@dataclasses.dataclass(frozen=True)
class TableState:
    """The table after a move. `cards` and `offers` are that move's own."""

    # As the save holds them.
    units: Mapping[str, Mapping[str, Any]] = dataclasses.field(default_factory=dict)
    # For each audience, the parts of its card: title, input, says, label, value, dice and note.
    cards: Mapping[str, Parts] = dataclasses.field(default_factory=lambda: _NONE)
    # By id.
    offers: Mapping[str, Offer] = dataclasses.field(default_factory=dict)
    # The value of each unit's bar, and where it is full, by the unit's key.
    bars: Mapping[str, tuple[int, int | None]] = dataclasses.field(default_factory=dict)
    battle: str | None = None
    # The names of the legal actions, in order.
    menu: Sequence[str] = ()
    # What each one's button says.
    titles: Mapping[str, str] = dataclasses.field(default_factory=dict)
    is_over: bool = False
    # Blank if the battle has only one.
    phase: str = ""
    panel: Mapping[str, Sequence[PanelLine]] = dataclasses.field(default_factory=lambda: _NONE)
    # For each audience, the widgets that it is given to draw.
    display: Mapping[str, Sequence[Widget]] = dataclasses.field(default_factory=lambda: _NONE)
    reminder: str = ""
    results: Parts = ()
    # The rules' reason, if they did not allow the move.
    refusal: str = ""


@dataclasses.dataclass(frozen=True)
class Move:
    verb: Literal["act", "apply", "edit", "undo", "reload", "resume", "table"]
    after: TableState
    # The battle, action or table to run, the offer to apply, or the key of the unit to edit.
    name: str = ""
    entries: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    # The same entries, as the controls to set in a form, in order.
    answers: Sequence[tuple[str, str]] = ()
    # The sides and the face of each die, in the order rolled.
    dice: Sequence[tuple[int, int]] = ()
    # To resume from, in place of the host's own.
    save: Mapping[str, Any] | None = None

    def __str__(self) -> str:
        return self.name if self.verb == "act" else f"{self.verb} {self.name}".strip()

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for _, face in self.dice)


def numbered(entry: int, offered: Iterable[Offer]) -> dict[str, Offer]:
    return {f"{entry}.{place}": offer for place, offer in enumerate(offered, 1)}


def battle_state(system: System, battle: Unit) -> dict[str, Any]:
    """The members of a `TableState` that follow from the battle alone."""
    is_over = battles.is_over(system, battle)
    rules = system.battles[battle.kind]
    labels = {name: rules.output_labels[name] for name, it in rules.outputs if is_showable(it.type)}
    results = _results(system, battle) if is_over else {}
    legal = battles.legal_actions(system, battle)
    return {
        "battle": battle.kind,
        "menu": [action.name for action in legal],
        "titles": {it.name: title_of(system, it, {"battle": battle}) for it in legal},
        "is_over": is_over,
        "phase": title_from(battle["phase"]) if len(rules.phases) > 1 else "",
        "panel": {name: list(_panel(system, battle, it)) for name, it in AUDIENCES.items()},
        "display": display_of(system, battle),
        "reminder": "" if is_over else battles.reminder(system, battle),
        "results": [
            (evaluate(system, labels[name], {"battle": battle}), in_words(result))
            for name, result in results.items()
            if name in labels
        ],
    }


def with_winner(cards: Mapping[str, Parts], system: System, battle: Unit) -> dict[str, Parts]:
    """The card of the action that ends a battle tells everyone who won."""
    if (winner := _results(system, battle).get("winner")) is None:
        return dict(cards)
    label = evaluate(
        system, system.battles[battle.kind].output_labels["winner"], {"battle": battle}
    )
    return {**cards, "public": [*cards["public"], ("label", label), ("value", in_words(winner))]}


def _results(system: System, battle: Unit) -> dict[str, Value]:
    """One that names a field of units stands for them."""
    sides = winner_names(system.kinds[battle.kind].fields.values(), battle.fields)
    results = battles.results(system, battle)
    words = {name: it for name, it in results.items() if isinstance(it, str) and it in sides}
    return results | {
        name: sides[it] for name, it in words.items() if it != "none" or name == "winner"
    }


def bars(system: System, units: Mapping[str, Unit]) -> dict[str, tuple[int, int | None]]:
    return {
        key: (unit[token.bar], unit[token.full] if token.full else None)
        for key, unit in units.items()
        if (token := system.kinds[unit.kind].token)
    }


def _panel(system: System, battle: Unit, audience: Secrecy) -> Iterator[PanelLine]:
    def shown(unit: Unit) -> list[Field]:
        fields = system.kinds[unit.kind].fields.values()
        return [it for it in fields if it.secrecy <= audience and not it.quiet]

    met, headings = [battle], {"phase"}
    for owner in met:
        for field in shown(owner):
            if isinstance(item_type(field.type), UnitOf):
                held = list(units_in(owner[field.name]))
                new = [unit for unit in dict.fromkeys(held) if unit not in met]
                met += new
                # A field of the battle that brings in all of its units is their heading.
                if owner is battle and new == held:
                    headings.add(field.name)
    for unit in met:
        for field in shown(unit):
            value = unit[field.name]
            if field.type == ListOf(NUMBER, is_pool=True):
                value = tuple(sorted(value, reverse=True))
            is_blank = value is False or value in ("", ()) or (field.quiet_at_zero and value == 0)
            is_heading = unit is battle and field.name in headings
            if field.changes and is_showable(field.type) and not is_blank and not is_heading:
                name = "" if unit is battle else unit.name
                label = label_of(system, field, unit.fields)
                yield PanelLine(name, label, in_words(value), _full(system, unit, field))


def _full(system: System, unit: Unit, field: Field) -> Any:
    token = system.kinds[unit.kind].token
    if token and token.bar == field.name:
        return unit[token.full] if token.full else None
    if field.role == "state" and field.high and field.high == field.default:
        return evaluate(system, field.high, unit.fields)
    return None


def cards(title: str, entries: Sequence[tuple[Field, str]], outcome: Outcome) -> dict[str, Parts]:
    """The GM has a card only if there is a secret to tell."""
    public, gm = (list(_parts(entries, outcome, it)) for it in AUDIENCES.values())
    return {"public": [("title", title), *public], "gm": [("title", title), *gm] if gm else []}


def _parts(
    entries: Sequence[tuple[Field, str]], outcome: Outcome, audience: Secrecy
) -> Iterator[tuple[str, str]]:
    yield from (("input", words) for field, words in entries if field.secrecy == audience)
    if says := outcome.whispers if audience else outcome.says:
        yield "says", says
    for line in outcome.breakdown:
        is_ours = line.secrecy == audience
        parts = [("value", line.value)] if line.value is not None and is_ours else []
        rolls = (roll for roll in line.rolls if roll.secrecy == audience)
        for die, run in groupby(rolls, lambda roll: roll.die):
            pools = [roll.shown for roll in run]
            between = " · " if any(len(faces) > 1 for faces in pools) else ", "
            parts.append(("dice", f"{die}: {between.join(map(in_words, pools))}"))
        parts += [("note", note.text) for note in line.notes if note.secrecy == audience]
        if parts and line.label:
            yield "label", line.label
        yield from parts


def change_cards(
    system: System, title: str, says: str, unit: Unit, field: Field, was: int
) -> dict[str, Parts]:
    """For a bar that an offer lowered, which `says` so to all, or that was edited by hand."""
    is_told = unit[field.name] != was and field.secrecy != Secrecy.SEALED
    label = label_of(system, field, unit.fields)
    line = [("label", label), ("value", f"{was} → {unit[field.name]}")] if is_told else []
    heading = [("title", title)]
    if says:
        return {"public": [*heading, ("says", says)], "gm": heading + line if line else []}
    return {"public": [], "gm": [*heading, ("says", unit.name), *line]}
