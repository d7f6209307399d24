"""One module for each family of descriptors. `catalogue` says what they have in common."""
