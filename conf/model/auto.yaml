# The first rule that fits the table says which models compete. `qspr train` takes the first.
rules:
  - {max_rows: 6000, use: [gpr, svr, ridge, lightgbm]}
  - {use: [lightgbm, ridge]}
