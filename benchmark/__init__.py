"""Measures warcodex against its targets for speed. Run `python -m benchmark` in the checkout."""
