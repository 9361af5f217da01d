"""Exact odds and battle forecasts, for any system."""

from warcodex.odds.exact import Outcomes, distribution
from warcodex.odds.forecasts import chance_at_end, forecast
from warcodex.odds.procedures import outcomes
from warcodex.odds.tally import Forecast

__all__ = ["Forecast", "Outcomes", "chance_at_end", "distribution", "forecast", "outcomes"]
