# Ordinary least squares. It has nothing to tune.
_target_: sklearn.linear_model.LinearRegression
preprocess:
  compress_tails: false # so that the model is linear in the descriptors themselves
