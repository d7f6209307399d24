"""Honest scores: splits, metrics and the verdict."""
