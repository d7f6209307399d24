"""Descriptors of the molecular graph, under the names that Dragon and alvaDesc give them."""
