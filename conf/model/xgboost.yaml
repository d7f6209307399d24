_target_: xgboost.XGBRegressor
n_jobs: 1
max_bin: 64
n_estimators: 300
learning_rate: 0.05
max_depth: 4
min_child_weight: 2.0
subsample: 0.8
colsample_bytree: 0.5
reg_lambda: 1.0
space:
  learning_rate: {low: 0.015, high: 0.2, log: true}
  max_depth: {low: 2, high: 8}
  min_child_weight: {low: 1.0, high: 10.0, log: true}
  subsample: {low: 0.5, high: 1.0}
  colsample_bytree: {low: 0.2, high: 1.0}
  reg_lambda: {low: 0.1, high: 20.0, log: true}
