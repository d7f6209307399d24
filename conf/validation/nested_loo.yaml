# Nested cross-validation that leaves out one structure at a time. A split column is set aside.
scheme: nested_loo
