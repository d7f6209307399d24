# One decision tree.
_target_: sklearn.tree.DecisionTreeRegressor
max_depth: 6
min_samples_leaf: 2
space:
  max_depth: {low: 2, high: 20, log: true}
  min_samples_leaf: {low: 1, high: 20, log: true}
