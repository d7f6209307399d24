name: synthetic polymer
seed: 0
dataset.target: Synthetic Tg (K)
dataset.unit: K
dataset.structure:
- smiles
dataset.features: []
featurizer: rdkit_quick
selector: none
model: svr
preprocess:
  max_missing: 0.2
  max_constant: 0.98
  max_correlation: 0.98
  compress_tails: true
  scale_target: true
+featurizer.rdkit_quick.graph_indices: false
+featurizer.rdkit_quick.per_atom: true
+model.svr.C: 10.0
+model.svr.epsilon: 0.05
+model.svr.width: 2.0
