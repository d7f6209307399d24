_target_: lightgbm.LGBMRegressor
n_jobs: 1
verbose: -1
deterministic: true
force_col_wise: true
max_bin: 63
min_data_in_bin: 1
subsample_freq: 1
n_estimators: 300
learning_rate: 0.05
num_leaves: 12
min_child_samples: 4
subsample: 0.8
colsample_bytree: 0.5
space:
  learning_rate: {low: 0.015, high: 0.2, log: true}
  num_leaves: {low: 4, high: 48, log: true}
  min_child_samples: {low: 2, high: 20, log: true}
  subsample: {low: 0.5, high: 1.0}
  colsample_bytree: {low: 0.2, high: 1.0}
