"""Reads the phrases of a stat block, in the words of 2014 and of 2024, whatever file holds them."""
