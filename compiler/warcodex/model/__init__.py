"""The checked form of rules and units: all that the later stages may read."""
