"""Compile tabletop rules to Foundry VTT, Roll20 and paper. Programs use `warcodex.api`."""

__version__ = "0.2.0"

TARGETS = ("foundry", "roll20", "print")
