# Least squares on the subset of columns with the best leave-one-out Q², found exactly.
_target_: qspr.learn.BestSubsetRegressor
n_terms: 3
top: 3
screen: null # columns to add per term, for a quick search that is not exhaustive
n_jobs: 1 # a study spreads its folds over the cores
verbose: false
space:
  n_terms: {low: 1, high: 4}
itemise: true # report the honest score of each size
preprocess: # nothing is filtered out beforehand, and the formula keeps its units
  max_constant: 1.0
  max_correlation: 1.0
  compress_tails: false
  scale_target: false
