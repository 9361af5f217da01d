"""Checks the units and encounters that are to be built, and groups them by system."""

from collections import defaultdict

from warcodex.diagnostics import Faults, fault
from warcodex.model.campaign import Encounter, Ruleset
from warcodex.model.system import System
from warcodex.model.values import Unit
from warcodex.project.encounters import EncounterReader, is_encounter
from warcodex.project.library import Library
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Scalar


def read_rulesets(
    library: Library, system_ids: list[Scalar], files: list[UnitFile]
) -> tuple[dict[str, Ruleset], list[UnitFile]]:
    """And the file of each unit, those that an encounter brings with it included."""
    systems: dict[str, System] = {}
    faults = Faults()
    for id in [*system_ids, *(file.system for file in files)]:
        with faults.noting():
            systems[id.text] = systems.get(id.text) or library.system(id)
    for id, _ in library.house_rules.pairs():
        with faults.noting():
            library.refuse_unknown_system(id)

    units: dict[str, tuple[UnitFile, Unit]] = {}
    encounters: dict[str, list[Encounter]] = defaultdict(list)
    taken, chosen = library.system_ids(), {file.id: file for file in files}
    for file in sorted(files, key=lambda file: file.id):
        if not (system := systems.get(file.system.text)):
            continue
        with faults.noting():
            reader = library.reader(system)
            if is_encounter(system, file):
                reader = EncounterReader(system, library.unit_file, file)
                encounters[system.id].append(reader.read())
            else:
                units[file.id] = file, reader.unit(file)
            for name, brought in reader.files.items():
                if chosen.setdefault(name, brought).path != brought.path:
                    message = f"The id `{name}` is already taken by {chosen[name].path}."
                    raise fault("duplicate", message, file.fields.span, "Rename one of them.")
                units.setdefault(name, (brought, reader.units[name]))
            if file.id in taken:
                message = f"The id `{file.id}` is already taken by a system."
                raise fault("duplicate", message, file.fields.span, "Rename this file.")
    faults.stop_if_any()

    ordered = [units[name] for name in sorted(units)]
    rulesets = {}
    for name, system in sorted(systems.items()):
        own = tuple(unit for file, unit in ordered if file.system.text == name)
        rulesets[name] = Ruleset(system, own, tuple(encounters[name]))
    return rulesets, [file for file, _ in ordered]
