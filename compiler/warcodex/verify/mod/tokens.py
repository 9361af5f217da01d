"""Starts a battle with a token selected, and checks the unit that the Mod reads from it."""

from typing import Any

from warcodex.model.system import UnitKind
from warcodex.model.types import UnitOf, item_type
from warcodex.model.values import Value
from warcodex.resolver.errors import BadInput, RuleError
from warcodex.verify.battles import Scenario
from warcodex.verify.battles.unit_store import UnitStore
from warcodex.verify.cases import CaseGenerator
from warcodex.verify.mod.mock_host import Game, typed
from warcodex.verify.report import FileReport

_PIXELS_IN_A_SQUARE = 70


def check_tokens(report: FileReport, game: Game, scenario: Scenario) -> None:
    """Tokens fill an input only if it is the one of its kind."""
    ruleset, system = scenario.ruleset, scenario.ruleset.system
    generator = CaseGenerator(ruleset, f"mod/{system.id}/tokens")
    types = {field.name: item_type(field.type) for field in system.kinds[scenario.battle].given}
    for name, type_ in types.items():
        if not isinstance(type_, UnitOf) or list(types.values()).count(type_) > 1:
            continue
        kind = system.kinds[type_.kind]
        others = [it for it in scenario.moves[0].answers if it[0].split("-")[0] != name]
        start = typed("do", system.id, scenario.battle, answers=others)
        readings = kind.token.roll20 if kind.token else ()
        for variant in range(max((len(it.means) or 1 for it in readings), default=0)):
            try:
                expected = _place_token(game, generator, kind, variant)
            except (BadInput, RuleError):
                continue
            reply = game.say(start, selected=["t"])
            units = reply.saves.get(system.id, {}).get("units") or {}
            found = units.get(f"{kind.name}+token-t") or {}
            for field, value in UnitStore(ruleset).data(expected).items():
                read = found.get(field, "".join(reply.texts("problem")))
                report.compare(f"the {field} of a {kind.name}, read from a token", value, read)


def _place_token(
    game: Game, generator: CaseGenerator, kind: UnitKind, variant: int
) -> dict[str, Value]:
    """Begins a game with one token, and gives the fields that it stands for."""
    assert kind.token
    fields = generator.values(kind.given, name="Token")
    bar = fields.get(kind.token.bar, 1)
    expected = {"name": "Token", kind.token.bar: bar}
    figures: dict[str, Any] = {}
    for reading in kind.token.roll20:
        meanings = list(reading.means.items()) or [(str(it := fields[reading.field]), it)]
        paths = reading.path.split(" or ")
        word, expected[reading.field] = meanings[variant % len(meanings)]
        figures[paths[variant % len(paths)]] = word
    width = int(figures.pop("token.squares", 1)) * _PIXELS_IN_A_SQUARE
    game.do("begin")
    token = {"_id": "t", "name": "Token", "represents": "c", "width": width}
    game.do("put", "graphic", token | {"bar1_value": str(bar)})
    # Sheets are of two kinds.
    game.do("sheet", "c", {"items" if variant % 2 else "attributes": figures})
    return expected
