"""Exact search for the best few columns of a table."""
