# RDKit's descriptors in half the time, without the graph indices whose like `topological` has.
_target_: qspr.featurizers.rdkit_2d.RDKitDescriptors
graph_indices: false
