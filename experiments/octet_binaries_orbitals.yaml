# Beyond the paper: the same method, with the radii of the s, p and d orbitals added.
dataset: octet_binaries
featurizer: elements
selector: lidg
model: best_subset
validation: nested_loo
