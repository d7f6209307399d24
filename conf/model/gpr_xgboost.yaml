# A Gaussian process guided by XGBoost's importances, and mixed with its predictions.
_target_: qspr.learn.GprXgboost
mix: auto # blend: weighted out of fold. residual: trees on the process's residuals. Or fixed
share: 0.15 # of the trees, in a fixed mix
guide: 0.6 # 0: the process ignores the trees
smoothness: 1.5
learning_rate: 0.09
max_depth: 4
space:
  mix: [auto, blend, residual]
  guide: {low: 0.2, high: 1.0}
  smoothness: [1.5, 2.5]
  learning_rate: {low: 0.01, high: 0.15, log: true}
  max_depth: {low: 2, high: 5}
preprocess: # a kernel is not hurt by rare or redundant columns
  max_constant: 1.0
  max_correlation: 1.0
