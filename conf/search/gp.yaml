# Bayesian optimisation with a Gaussian process. Best with a single model, as it draws the
# parameters that only some trials have at random.
sampler: gp
batch: 2
