"""The limits that apply while rules run. The resolver and the odds both hold to them."""

from warcodex import limits
from warcodex.model.values import Value, in_words
from warcodex.resolver.errors import RuleError


def exact(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise RuleError(f"A number passed the limit of {limits.NUMBER:,}.")
    return number


def joined(*parts: Value) -> str:
    text = "".join(map(in_words, parts))
    if len(text) > limits.TEXT_LENGTH:
        raise RuleError(f"A text passed the limit of {limits.TEXT_LENGTH:,} characters.")
    return text


def check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise RuleError(f"A list passed the limit of {limits.LIST_LENGTH:,} items.")


def check_turns(taken: int) -> None:
    if taken > limits.TURNS:
        raise RuleError(f"An action passed the limit of {limits.TURNS:,} calls and turns.")


def check_dice(sides: int, rolled: int = 1) -> None:
    """`rolled` counts all the dice of the action, with these."""
    if not 1 <= sides <= limits.DIE_SIDES:
        raise RuleError(f"A die has 1 to {limits.DIE_SIDES:,} sides, not {sides}.")
    if rolled > limits.DICE:
        raise RuleError(f"An action passed the limit of {limits.DICE:,} dice.")
