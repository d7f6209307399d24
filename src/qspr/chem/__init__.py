"""Chemistry on one structure at a time."""
