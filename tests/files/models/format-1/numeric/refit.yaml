name: synthetic numeric
seed: 0
dataset.target: Synthetic Tg (K)
dataset.unit: K
dataset.structure: []
dataset.features:
- styrene
- vinyl_1_2
- cis_1_4
- trans_1_4
featurizer: columns
selector: none
model: mlp
preprocess:
  max_missing: 0.2
  max_constant: 0.98
  max_correlation: 0.98
  compress_tails: false
  scale_target: true
+model.mlp.hidden: 64
+model.mlp.layers: 1
+model.mlp.activation: relu
+model.mlp.optimizer: adam
+model.mlp.learning_rate: 0.003
+model.mlp.weight_decay: 0.001
