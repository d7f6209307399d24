# Partial least squares.
_target_: qspr.learn.PLS
n_components: 5
space:
  n_components: {low: 1, high: 15}
preprocess:
  compress_tails: false # so that the model is linear in the descriptors themselves
