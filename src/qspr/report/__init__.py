"""Telling the user what a study found: in the terminal and as a page."""
