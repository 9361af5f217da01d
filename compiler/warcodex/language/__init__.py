"""The rule language: its grammar, and the checks that turn source into the model."""
