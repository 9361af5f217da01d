"""An army on its way to a file: each field's value, with where it came from."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from warcodex.diagnostics import Span
from warcodex.importers.creature import Special, Stat, Unusable
from warcodex.source.nodes import Items, Node, Scalar, block_of

SYSTEM = "war5e"
MEMBERS = 100


@dataclass(frozen=True)
class Entry:
    """One line of an army's file. Its warnings go when the GM gives the field another value."""

    value: Node
    source: str = ""
    warnings: tuple[str, ...] = ()
    # For a list whose items each have their own.
    item_sources: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.value.text if isinstance(self.value, Scalar) else ""


@dataclass
class Army:
    span: Span
    origin: str
    entries: dict[str, Entry] = field(default_factory=dict)
    # Why each field that an army needs could not be filled.
    missing: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # For each pair of a row's cells that could be one number, as `1,500` could: the army if it is.
    other_readings: list[tuple[Scalar, "Army"]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.enter("members", str(MEMBERS), "the default; --members changes it")

    @property
    def name(self) -> str:
        return self.entries["name"].text if "name" in self.entries else ""

    def enter(self, name: str, text: str, source: str = "", *warnings: str) -> None:
        self.entries[name] = Entry(self.node(text), source, warnings)

    def take(self, name: str, figure: Stat) -> None:
        self.enter(name, str(figure.value), figure.source, *figure.warnings)

    def enter_list(self, name: str, items: list[str], source: str = "") -> None:
        if items:
            self.entries[name] = Entry(self.node(items), source)

    def enter_specials(self, specials: list[Special]) -> None:
        blocks = [
            {"name": it.name, "save": it.save, "dc": it.dc, "damage": it.damage.value}
            | {"damage_type": it.damage_type, "recharge": it.recharge, "uses": it.uses}
            | ({} if it.is_halved or it.save == "none" else {"on_save": "none"})
            for it in specials
        ]
        warnings = tuple(warning for it in specials for warning in it.damage.warnings)
        sources = tuple(it.damage.source for it in specials)
        if specials:
            self.entries["specials"] = Entry(self.node(blocks), "", warnings, sources)

    def warn_of(self, name: str, warning: str) -> None:
        entry = self.entries[name]
        self.entries[name] = replace(entry, warnings=(*entry.warnings, warning))

    def node(self, value: object) -> Node:
        """JSON data as it would be read from a file."""
        if isinstance(value, list):
            return Items([self.node(item) for item in value], self.span)
        if isinstance(value, dict):
            pairs = [(Scalar(key, self.span), self.node(it)) for key, it in value.items()]
            return block_of(pairs, self.span)
        return Scalar(str(value), self.span, '"')

    @contextmanager
    def filling(self, *names: str) -> Iterator[None]:
        """If these cannot be read, go on: the GM may have given them."""
        try:
            yield
        except Unusable as reason:
            self.missing |= dict.fromkeys(names, str(reason))
