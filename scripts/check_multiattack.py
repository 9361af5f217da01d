"""Compares the Multiattack that `import` reads from prose with the 5e-bits database's own fields.

    python scripts/check_multiattack.py 5e-SRD-Monsters.json

make_bestiary.py says where to download that file. Both sides take the damage of one hit from our
reading of the attack, so this measures the routine alone.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from warcodex.diagnostics import Span
from warcodex.importers.army import Army
from warcodex.importers.conversion import fill_from_creature
from warcodex.importers.creature import Creature
from warcodex.importers.formats import bits
from warcodex.importers.formats.data import Data
from warcodex.importers.prose.action_names import stems_of
from warcodex.importers.prose.attacks import read_attacks
from warcodex.importers.prose.specials import read_ally_bonus
from warcodex.importers.prose.text import without_brackets


def by_prose(creature: Creature) -> int | None:
    army = Army(Span(""), "")
    traits = [trait for trait in creature.traits if not read_ally_bonus(trait)]
    fill_from_creature(army, replace(creature, traits=traits))
    return int(army.entries["damage"].text) if "damage" in army.entries else None


def by_fields(creature: Creature, multiattack: dict[str, Any]) -> int | None:
    """The best routine in melee. None if the fields give a count in words or dice."""
    attacks = [attack for action in creature.actions for attack in read_attacks(action)]
    hits = {stems_of(attack.name): attack.melee.value for attack in attacks if attack.melee}
    routines = [multiattack.get("actions")]
    if "action_options" in multiattack:
        routines = [
            it.get("items", [it]) for it in multiattack["action_options"]["from"]["options"]
        ]
    try:
        return max(
            sum(
                hits.get(stems_of(without_brackets(step["action_name"])), 0) * int(step["count"])
                for step in routine
            )
            for routine in filter(None, routines)
        )
    except ValueError:
        return None


def main(path: str) -> None:
    agreed = compared = 0
    for record in json.loads(Path(path).read_bytes()):
        if found := [
            it for it in record.get("actions", []) if it["name"].startswith("Multiattack")
        ]:
            creature = bits.read(Data(record))
            ours, theirs = by_prose(creature), by_fields(creature, found[0])
            compared += theirs is not None
            agreed += theirs is not None and ours == theirs
            if ours != theirs:
                print(f"{record['name']}: {ours} from the prose, {theirs} from the fields")
    print(f"{agreed} of {compared} agree.")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
