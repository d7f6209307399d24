# Overrides for every study that DVC runs, as in `dvc exp run -S search.trials=50 -S model=pls`.
# A null leaves the key as the study has it. Add another with -S +KEY=VALUE.
seed: null
featurizer: null
selector: null
model: null
search:
  trials: null
validation:
  splitter: null
