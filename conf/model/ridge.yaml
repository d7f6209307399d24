_target_: sklearn.linear_model.Ridge
alpha: 10.0
space:
  alpha: {low: 1.0e-4, high: 1000.0, log: true}
preprocess:
  compress_tails: false # so that the model is linear in the descriptors themselves
