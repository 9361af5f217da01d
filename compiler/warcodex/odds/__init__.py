"""Exact odds and battle forecasts, for any system."""

from warcodex.odds.exact_odds import Outcomes, distribution
from warcodex.odds.forecast_totals import Forecast
from warcodex.odds.forecasts import chance_at_end, forecast
from warcodex.odds.procedure_odds import outcomes

__all__ = ["Forecast", "Outcomes", "chance_at_end", "distribution", "forecast", "outcomes"]
