# Your own test split if there is one. Otherwise nested cross-validation, or a hold-out for a
# large table.
scheme: auto
