"""Exact odds and battle forecasts, for any system."""

from warcodex.odds.exact import Outcomes, distribution
from warcodex.odds.procedures import outcomes

__all__ = ["Outcomes", "distribution", "outcomes"]
