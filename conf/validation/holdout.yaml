# One test set: your own if there is one, otherwise test_fraction of the rows.
scheme: holdout
