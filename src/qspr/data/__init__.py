"""Tables: finding, reading and writing them."""
