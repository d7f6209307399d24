# Gaussian-process regression. It fits its own length scale, noise and kernel weights.
_target_: qspr.learn.GaussianProcess
smoothness: 1.5
warp: true # also fit a power transform of the target
space:
  warp: [true, false]
  smoothness: [0.5, 1.5, 2.5]
preprocess: # a kernel is not hurt by rare or redundant columns
  max_constant: 1.0
  max_correlation: 1.0
