"""Plays battles. A battle is a unit; each action gives a new one and leaves the old for undo."""

from warcodex.model.formula import names_read
from warcodex.model.system import Procedure, System
from warcodex.model.values import Unit, Value, trimmed
from warcodex.resolver.actions import Outcome, resolve
from warcodex.resolver.dice import DiceSource, no_dice
from warcodex.resolver.errors import Refused
from warcodex.resolver.inputs import checked_unit, choices
from warcodex.resolver.interpreter import Names, evaluate


def start(system: System, name: str, entered: Names) -> Unit:
    battle = checked_unit(system, name, name, entered)
    if setup := system.battles[name].setup:
        return after(resolve(system, system.procedures[setup], {"battle": battle}, no_dice))
    return battle


def is_over(system: System, battle: Unit) -> bool:
    return bool(evaluate(system, system.battles[battle.kind].ends, {"battle": battle}))


def results(system: System, battle: Unit) -> dict[str, Value]:
    outputs = system.battles[battle.kind].outputs
    return {name: evaluate(system, formula, {"battle": battle}) for name, formula in outputs}


def reminder(system: System, battle: Unit) -> str:
    words = system.battles[battle.kind].reminders
    return trimmed(evaluate(system, words, {"battle": battle})) if words else ""


def legal_actions(system: System, battle: Unit) -> list[Procedure]:
    """The actions of this phase, less those that would be refused whatever else is entered."""
    if is_over(system, battle):
        return []
    actions = system.battles[battle.kind].phases[battle["phase"]]
    return [
        system.procedures[name]
        for name in actions
        if _is_open(system, system.procedures[name], {"battle": battle})
    ]


def _is_open(system: System, action: Procedure, known: Names) -> bool:
    return all(
        evaluate(system, requirement.that, known)
        for requirement in action.requires
        if names_read(requirement.that) <= known.keys()
    ) and all(
        choices(system, field, known)
        for field in action.inputs
        if field.among and not field.default and names_read(field.among) <= known.keys()
    )


def act(system: System, battle: Unit, action: str, entered: Names, dice: DiceSource) -> Outcome:
    procedure = system.procedures[action]
    if is_over(system, battle):
        raise Refused("The battle is over.")
    if action not in system.battles[battle.kind].phases[battle["phase"]]:
        raise Refused(f"{procedure.title} is not an action of the {battle['phase']} phase.")
    return resolve(system, procedure, {**entered, "battle": battle}, dice)


def after(outcome: Outcome) -> Unit:
    """The battle as an action left it."""
    battle: Unit = outcome.names["battle"]
    return battle
