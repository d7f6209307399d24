name: synthetic mixture
seed: 0
dataset.target: Synthetic Tg (K)
dataset.unit: K
dataset.structure:
- smiles_1
- smiles_2
dataset.features: []
featurizer: rdkit_quick
selector: none
model: pls
preprocess:
  max_missing: 0.2
  max_constant: 0.98
  max_correlation: 0.98
  compress_tails: false
  scale_target: true
+featurizer.rdkit_quick.graph_indices: false
+featurizer.rdkit_quick.per_atom: true
+model.pls.n_components: 5
