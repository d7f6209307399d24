"""What a table means: its kind, its input columns and its target."""
