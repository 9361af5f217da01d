"""The ways in which running a rule can end without a result. None of them changes any state."""

from warcodex.diagnostics import WarcodexError


class RuleError(WarcodexError):
    """A rule cannot be worked out: it divides by zero, say, or passes a limit."""


class Refused(WarcodexError):
    """The rules do not allow the action now. The text is the rule's own."""


class BadInput(WarcodexError):
    """A value for a field is missing, or is not one that the field accepts."""

    def __init__(self, message: str, help: str = "") -> None:
        super().__init__(f"{message} {help}".strip())
        self.message = message
        self.help = help


class WrongDice(WarcodexError):
    """The dice that were given are not the dice that the rule rolls."""
