# Kanda, Fujii and Oguchi 2019: readable formulas from three spaces of generated descriptors.
dataset: octet_binaries
featurizer: elements
featurizer.properties: [r, IP, EA, EN]
selector: DS1:lidg,DS2:lidg,DS3:lidg
selector.DS2: {order: 4, quantities: [(r+), (r-)]}
selector.DS3: {order: 4, quantities: [(EN+), (EN-)]}
model: best_subset
model.space.n_terms: [1, 2, 3, 4, 5]
validation: nested_loo
