# Descriptors of one conformer under Dragon's names. See docs/geometry.md.
_target_: qspr.featurizers.geometric.Geometric
geometry: mmff # or uff, xtb or dft. mmff gives way to uff where it lacks parameters
seed: 0
families: null # null: autocorrelation, rdf, morse, whim, getaway and bonds
descriptors: null # only these names, such as [H7s]
bonds: {} # bonds to measure, by label and two-atom SMARTS: {O-O: "[OX2][OX2]"}
