# Tree-structured Parzen estimator.
sampler: tpe
