# Featurizers, selectors and models are not listed here: each one chosen is composed under
# its own name (model.svr, model.pls), so that several can compete in one study.
defaults:
  - _self_
  - dataset: table
  - search: tpe
  - validation: auto

name: null # null: the experiment's name, or the table's stem and the target
out: null # null: a numbered folder under outputs/NAME
seed: 0
workers: null # null: one per core. The results do not depend on it.
cluster: null # a Dask scheduler's address, to work on in their place
report: true # false leaves out the report, the baselines and the comparisons
explain: true # false leaves out only the report's explanations
compare: null # LABEL: {overrides}, for each variant to score on the same folds

show: # in the report
  label: null # what to call this study beside its comparisons
  note: null # a sentence that goes with its scores
  published: null # LABEL: {rmse, mae, r2}, to print beside the comparison of that label
  columns: null # HEADING: descriptor, to list for each test row
  explain: [] # comparisons to explain side by side

dataset:
  path: null # your own table
  bundled: null # or a file of data.dvc
  synthetic: null # or rows made by a seeded rule
  url: null # or a download, with its
  sha256: null
  sheet: null
  target: null
  unit: null # null: from a header such as "Tg (K)"
  structure: [] # empty: detected
  features: [] # empty: none beside structures, otherwise every numeric column
  ignore: []
  substructure: null # SMARTS: use only the rows that have it
  split_column: null # null: a column named split, if there is one
  group_column: null
  credit: null

# Learned inside each fold. A model's YAML may prefer other values; yours outrank those.
preprocess:
  max_missing: null # drop a column missing in more than this share. null: 0.2, or 1 with your columns
  max_constant: 0.98 # or when more than this share is one value
  max_correlation: 0.98 # or when it correlates above this with an earlier column
  compress_tails: null # clip at six standard deviations. null: for molecular descriptors only
  scale_target: true

search:
  trials: null # null: by the table's size
  timeout: null # seconds after which no new trial starts
  fit_limit: 3600 # seconds after which a fit counts as hung, and its trial fails
  batch: 4 # trials that each search runs side by side
  prune: true

validation:
  splitter: auto # random, group, scaffold or cluster. auto: group with --group, otherwise random
  folds: 5
  inner_folds: 5
  scrambles: 0 # how often to repeat the whole search on a shuffled target
  test_fraction: 0.2 # of a hold-out
