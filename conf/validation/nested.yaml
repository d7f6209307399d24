# The whole search, repeated in each outer fold. A split column is set aside.
scheme: nested
