"""A checked rule system."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from warcodex.diagnostics import Span
from warcodex.model.dice import Notation
from warcodex.model.example import Example
from warcodex.model.formula import (
    Call,
    Dice,
    Formula,
    Get,
    Loop,
    Node,
    Variable,
    Words,
    names_read,
    walk,
)
from warcodex.model.handout import Handout
from warcodex.model.token import Token
from warcodex.model.types import Member, Number, Record, Secrecy, Type, UnitOf
from warcodex.model.values import Row, Value, in_words


@dataclass(frozen=True)
class Field:
    """An input, an option, or a field of a unit.

    Its formulas may read the fields before it. `low`, `high` and `among` limit what a person may
    enter (each item, for a list); they do not bind one rule that calls another.
    """

    name: str
    label: str
    about: str
    type: Type
    span: Span
    default: Formula | None = None
    low: Formula | None = None
    high: Formula | None = None
    among: Formula | None = None
    # How many items a person may enter for a list.
    lengths: range = range(0)
    secrecy: Secrecy = Secrecy.PUBLIC
    role: Literal["given", "derived", "state"] = "given"
    # True of all state, and of a given field that play uses up.
    changes: bool = False
    # Left off a battle's panel: always, or while it is 0.
    quiet: bool = False
    quiet_at_zero: bool = False
    # Words that the rules compare a text with. What a person writes for one is read as it.
    known_words: tuple[str, ...] = ()
    # A form opens on the unit that was picked last time, in place of the default.
    remember: bool = False
    # A person may not enter an item of its list twice.
    distinct: bool = False
    # A unit that a file names here is that very unit in play, and not a copy of it.
    shared: bool = False
    # Its label where the fields before it are known.
    in_play: Words | None = None
    # What each choice is called. It reads the choice under the field's own name.
    choice_label: Words | None = None


@dataclass(frozen=True)
class Option:
    field: Field
    ruling: str
    default: Value
    value: Value


@dataclass(frozen=True)
class Wording:
    """A row's label or text that has holes. `resolver.row_words` puts the words in the row."""

    place: int
    column: str
    # With words such as "2d6" or "roll on Gems" for its dice.
    printed: Words
    # Those of the words that any VTT could roll.
    dice: tuple[str, ...]
    span: Span


@dataclass(frozen=True)
class Chart:
    """Rows with the same columns, which are looked up, rolled or drawn."""

    name: str
    kind: Literal["chart", "table", "die", "deck"]
    title: str
    about: str
    made_up: bool
    # The first column is the key.
    columns: tuple[Member, ...]
    rows: tuple[Row, ...]
    by_number: bool
    dice: Notation | None
    # What the dice add up to.
    total: Formula | None
    # What a GM can add to a roll on a table.
    modifiers: range = range(0)
    wordings: tuple[Wording, ...] = ()

    def dice_in_text(self, row: Row) -> tuple[str, ...]:
        texts = (it for it in self.wordings if it.column == "text" and self.rows[it.place] is row)
        return next((it.dice for it in texts), ())


@dataclass(frozen=True)
class Requirement:
    that: Formula
    otherwise: Words


@dataclass(frozen=True)
class Step:
    name: str
    label: str
    formula: Formula
    secrecy: Secrecy
    # Left out of the breakdown, but for its dice and for what its calls say.
    quiet: bool
    # Its label where the inputs are known. It reads them as they were before the action.
    in_play: Words | None = None


@dataclass(frozen=True)
class Change:
    """A block of `set`: for each turn of `loop`, if `when`, give each field its new value."""

    loop: Loop | None
    when: Formula | None
    fields: tuple[tuple[Get, Formula], ...]


@dataclass(frozen=True)
class Offer:
    """Damage that a host offers as a button: for each turn of `loop`, if `when`."""

    loop: Loop | None
    when: Formula | None
    unit: Formula
    damage: Formula
    type: Formula


@dataclass(frozen=True)
class FollowUp:
    """An entry of `then`: for each turn of `loop`, if `when`, run another procedure."""

    loop: Loop | None
    when: Formula | None
    call: Call
    secrecy: Secrecy


@dataclass(frozen=True)
class Chance:
    """What the GM is told the chance of before an action, as two helpers that take its inputs."""

    # Gives a record for each turn of the `for`: its `label`, and the `names` that the loop binds.
    cases: "Procedure"
    # Takes those names as well, and gives whether it has happened.
    test: "Procedure"


@dataclass(frozen=True)
class Procedure:
    """Its parts run in the order that they are listed, from `requires` to `follow_ups`."""

    name: str
    title: str
    about: str
    span: Span
    inputs: tuple[Field, ...]
    requires: tuple[Requirement, ...]
    steps: tuple[Step, ...]
    # If set, a call has this value in place of the record of outputs.
    gives: Formula | None
    says: Words | None
    whispers: Words | None
    offers: tuple[Offer, ...]
    changes: tuple[Change, ...]
    follow_ups: tuple[FollowUp, ...]
    # Some of the steps. The first is the main result.
    outputs: tuple[Step, ...]
    is_helper: bool
    # These two count what it calls.
    rolls_dice: bool
    changes_state: bool
    # The title of a battle's action, which reads `battle`.
    in_play: Words | None = None
    # A helper with the same name and inputs, which says what the dice are for.
    dice_for: "Procedure | None" = None
    chances: tuple[Chance, ...] = ()

    @property
    def acts(self) -> tuple[object, ...]:
        """The formulas that can roll dice or change state."""
        steps = (step.formula for step in self.steps)
        return (*steps, self.gives, *(follow_up.call for follow_up in self.follow_ups))

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Of all the formulas that running it can work out, but for those in what it calls."""
        blocks = (*self.requires, *self.offers, *self.changes, *self.follow_ups)
        parts = (
            *(field.default for field in self.inputs),
            *(step.formula for step in self.steps),
            *(part for block in blocks for part in vars(block).values()),
            *(self.gives, self.says, self.whispers),
        )
        return tuple(walk(parts))

    @cached_property
    def implied_inputs(self) -> frozenset[str]:
        """Quiet inputs whose defaults follow from the others, and which only its steps read."""
        early = [(it.default, it.low, it.high, it.among) for it in self.inputs]
        nodes = walk((*early, *((it.that, it.otherwise) for it in self.requires)))
        read = {node.name for node in nodes if isinstance(node, Variable)}
        quiet = (
            it.name for it in self.inputs if it.quiet and it.default and names_read(it.default)
        )
        return frozenset(quiet) - read

    def in_labels(self, value: Value) -> Value:
        """A word that names one of its units, as a winner's does, is shown as that one's label."""
        units = (it for it in self.inputs if isinstance(it.type, UnitOf) and it.name == value)
        return next((it.label for it in units), value)

    @property
    def result(self) -> Type:
        if self.gives:
            return self.gives.type
        return Record(
            tuple(Member(out.name, out.formula.type, out.secrecy) for out in self.outputs)
        )


@dataclass(frozen=True)
class UnitKind:
    """A type of unit. Its fields are in the order that they are worked out, `name` first."""

    name: str
    title: str
    about: str
    fields: Mapping[str, Field]
    # Their formulas read the unit under the name of its kind.
    sheet: Handout
    cards: tuple[Handout, ...]
    # Only rules make it, so no file has this type. True of every battle.
    is_helper: bool
    token: Token | None

    @property
    def given(self) -> list[Field]:
        """The fields that a person gives, but for `name`."""
        return [field for field in self.fields.values() if field.role == "given"][1:]

    @property
    def state(self) -> list[Field]:
        return [field for field in self.fields.values() if field.changes]

    @property
    def bars(self) -> list[Field]:
        """What a token's three bars hold where no script can store it: the main bar, then state."""
        main = [self.token.bar] if self.token else []
        state = [it.name for it in self.state if it.role == "state" and it.type == Number()]
        return [self.fields[name] for name in dict.fromkeys([*main, *state])][:3]


@dataclass(frozen=True)
class Battle:
    """The course of a battle. Its inputs and state are the unit kind of the same name.

    Its actions are procedures whose first input is the battle. `ends` and `outputs` read it as
    `battle`, and its state field `phase` is a key of `phases`.
    """

    name: str
    setup: str | None
    # The procedure that plays one whole round of a forecast.
    policy: str | None
    phases: Mapping[str, tuple[str, ...]]
    # The action that a VTT runs when its turn tracker starts a new round.
    each_round: str | None
    # For a procedure's name, the action that a host runs in its place while that is in the phase.
    instead: Mapping[str, str]
    # For each action that players may take, the units whose players may. Each formula reads
    # `battle` and perhaps the action's next input, and gives a unit or a list of them.
    players: Mapping[str, tuple[Formula, ...]]
    # For the GM. It is blank when nothing is due.
    reminders: Words | None
    # Gives a record for each widget of the field, as `language.display` lays them out.
    display: Formula | None
    ends: Formula
    outputs: tuple[tuple[str, Formula], ...]
    # What the table calls each output. A label may read `battle`, to name a side.
    output_labels: Mapping[str, Formula]


@dataclass(frozen=True, eq=False)
class System:
    """It is equal only to itself, so what is worked out from it can be cached."""

    id: str
    # Of its files, without their comments and examples.
    digest: str
    name: str
    about: str
    credit: str
    notices: tuple[str, ...]
    # The id of the unit that a new campaign starts with, if any.
    starter: str
    # What house rules in its files have replaced, removed or added, each in a sentence.
    changes: tuple[str, ...]
    options: Mapping[str, Option]
    rulings: tuple[Words, ...]
    charts: Mapping[str, Chart]
    kinds: Mapping[str, UnitKind]
    procedures: Mapping[str, Procedure]
    battles: Mapping[str, Battle]
    summary: Handout | None
    cards: tuple[Handout, ...]
    mats: tuple[Handout, ...]
    examples: tuple[Example, ...]

    def __repr__(self) -> str:
        return f"<System {self.id}>"

    @property
    def house_rules(self) -> list[str]:
        """Each way in which it differs from the rules as published, in a sentence."""
        changed = (option for option in self.options.values() if option.value != option.default)
        return [*(f"{it.field.label}: {in_words(it.value)}." for it in changed), *self.changes]

    @property
    def macros(self) -> list[Procedure]:
        """The procedures that a GM runs by themselves: not helpers, nor a battle's actions."""
        battles = [UnitOf(name) for name in self.battles]
        return [
            procedure
            for procedure in self.procedures.values()
            if not procedure.is_helper
            and not any(field.type in battles for field in procedure.inputs)
        ]

    @property
    def tables(self) -> list[Chart]:
        """One that has a procedure of the same name is rolled by running that."""
        return [chart for chart in self.charts.values() if chart.kind == "table"]

    def read_from_targets(self, procedure: Procedure) -> dict[str, tuple[str, str]]:
        """For each input that a Roll20 character holds: what its token is called, and where."""
        numbers = {field.name for field in procedure.inputs if field.type == Number()}
        return {
            reading.field: (kind.title, reading.path.split(" or ")[-1].strip())
            for kind in self.kinds.values()
            if kind.token and procedure.name in kind.token.target_of
            for reading in kind.token.roll20
            if reading.field in numbers and not reading.means and "." not in reading.path
        }

    def unit_kinds(self) -> Iterator[UnitKind]:
        """The kinds that a unit file may have."""
        return (kind for kind in self.kinds.values() if not kind.is_helper)

    def rolls_dice(self, part: object) -> bool:
        """Whether a formula, or a tuple of them, can roll any, itself or through a call."""
        return any(
            isinstance(node, Dice)
            or (isinstance(node, Call) and self.procedures[node.procedure].rolls_dice)
            for node in walk(part)
        )

    def called_by(self, part: object) -> list[Procedure]:
        """Every procedure that a formula, or a tuple of them, can lead to."""
        return self._reached(walk(part), lambda procedure: walk(procedure.acts))

    def needed_by(self, nodes: Iterable[Node]) -> list[Procedure]:
        """As `called_by`, with those that are called only for a text, a test or a new state."""
        return self._reached(nodes, lambda procedure: procedure.nodes)

    def _reached(
        self, nodes: Iterable[Node], inside: Callable[[Procedure], Iterable[Node]]
    ) -> list[Procedure]:
        found: dict[str, Procedure] = {}
        queue = [nodes]
        for each in queue:
            for node in each:
                if isinstance(node, Call) and node.procedure not in found:
                    found[node.procedure] = self.procedures[node.procedure]
                    queue.append(inside(found[node.procedure]))
        return list(found.values())

    def with_options(self, values: Mapping[str, Value]) -> "System":
        """This system with these options, and the rest at their defaults."""
        options = {
            name: replace(option, value=values.get(name, option.default))
            for name, option in self.options.items()
        }
        return replace(self, options=options)
