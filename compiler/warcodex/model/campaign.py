"""Everything that one build is made from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from warcodex.model.printing import Printing
from warcodex.model.system import System
from warcodex.model.values import Unit, Value, keys_within, paths_within


@dataclass(frozen=True)
class Encounter:
    """A battle that is ready to start."""

    id: str
    battle: str
    # The given fields that its file fills in, `name` among them.
    entered: Mapping[str, Value]
    # Those that it puts on the field. Each is one of the units that are built.
    units: tuple[Unit, ...]

    @property
    def name(self) -> str:
        return str(self.entered["name"])

    def unit_keys(self) -> dict[Unit, str]:
        """The key that a save gives each of its units: see docs/maintainers/formats.md."""
        paths = {unit: keys_within(unit) for unit in self.units}
        inner = {it for unit in self.units for it in paths[unit] if it is not unit}
        keys = {
            it: key for unit in self.units if unit not in inner for it, key in paths[unit].items()
        }
        # The rest are written in the encounter's own file, and last as long as its battle.
        made = Counter[str]()
        for unit in paths_within(Unit("", "", dict(self.entered))):
            if unit.kind and unit not in keys:
                made[unit.kind] += 1
                keys[unit] = f"{unit.kind}+battle-{made[unit.kind]}"
        return keys


@dataclass(frozen=True)
class Ruleset:
    """A system with its house rules applied, and the units to build for it, at full strength."""

    system: System
    units: tuple[Unit, ...]
    encounters: tuple[Encounter, ...] = ()

    def units_of(self, kind: str) -> list[Unit]:
        return [unit for unit in self.units if unit.kind == kind]


@dataclass(frozen=True)
class Bestiary:
    """Creatures that a host can raise as units in play."""

    # By edition, a JSON list. Each has a `name`, and `fields` whose first items are their values.
    editions: Mapping[str, bytes] = field(repr=False)
    # What must be said wherever they are passed on.
    notice: str


@dataclass(frozen=True)
class Campaign:
    """Unit ids and system ids are lower-case ASCII with hyphens, and no two of them are equal."""

    rulesets: Mapping[str, Ruleset]
    title: str = "Warcodex"
    module_id: str = "warcodex"
    # Otherwise the id comes from the title, and another campaign may well have the same.
    has_own_id: bool = False
    printing: Printing = field(default_factory=Printing)
    # If blank, the module has warcodex's own.
    module_version: str = ""
    # The web folder from which Foundry can install the module, if there is one.
    module_url: str = ""
    # By the id of the system whose units they give.
    bestiaries: Mapping[str, Bestiary] = field(default_factory=dict)

    @property
    def unit_ids(self) -> list[str]:
        return [unit.id for ruleset in self.rulesets.values() for unit in ruleset.units]
