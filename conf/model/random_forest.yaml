_target_: sklearn.ensemble.RandomForestRegressor
n_estimators: 200
max_features: 0.33
min_samples_leaf: 1
space:
  max_features: {low: 0.1, high: 1.0}
  min_samples_leaf: {low: 1, high: 8, log: true}
