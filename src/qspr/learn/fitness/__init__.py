"""Cross-validated R² of PLS and SVR on subsets of columns, fast enough to evolve them."""
