"""Searching for the best recipe, and repeating that search to score it honestly."""
