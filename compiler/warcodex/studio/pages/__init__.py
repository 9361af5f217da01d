"""The studio's routes. A GET gives HTML for a part of the page, and a POST gives a `reply`."""
