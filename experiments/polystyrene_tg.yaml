# The glass transition of polystyrenes from chain segments: stepwise regression picks four
# descriptors, and a 4-7-1 network is trained on them.
dataset: polymer_tg
dataset.substructure: "[#0][CX4][CX4]([#0])c1ccccc1"
featurizer: topological+geometric
featurizer.units: 10
featurizer.per_atom: false
preprocess: {max_correlation: 0.90, compress_tails: false}
selector: stepwise
selector.max_terms: 4
model: mlp
model.mlp:
  hidden: 7
  layers: 1
  activation: sigmoid
  optimizer: sgd
  momentum: 0.6
  learning_rate: 0.1
  weight_decay: 0.0
  patience: 100
  max_epochs: 1000
compare:
  stepwise MLR: {model: linear}
  1 unit: {featurizer.units: 1}
  1 unit, stepwise MLR: {featurizer.units: 1, model: linear}
  3 units: {featurizer.units: 3}
  3 units, stepwise MLR: {featurizer.units: 3, model: linear}
  the paper's four descriptors: &four
    featurizer.topological.descriptors: [ChiA_B(e), SpMax_EA(bo), DLS_01]
    featurizer.geometric.descriptors: [H7s]
    selector: none
    preprocess.max_correlation: 1.0
  the paper's four descriptors, MLR: {<<: *four, model: linear}
