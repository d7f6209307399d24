# RDKit's 2D descriptors.
_target_: qspr.featurizers.rdkit_2d.RDKitDescriptors
graph_indices: true
