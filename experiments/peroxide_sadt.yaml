# The quick demo: the default search, on the decomposition temperatures of 65 peroxides.
dataset: peroxides
