# The first rule that fits the table says which models compete. `qspr train` takes the first model.
# Where it is trusted, a sweep keeps it too, unless another trial is better beyond chance.
rules:
  - {max_rows: 6000, use: [gpr_xgboost, gpr, svr, ridge], trusted: true}
  - {use: [gpr_xgboost, lightgbm], trusted: true}
