# The glass transition of styrene-butadiene rubber from its composition: nine models and the
# GPR-XGBoost mix, each tuned by Bayesian optimisation on a 3:1 split. The rows are synthetic, unless
# you give your own: qspr sweep my.csv experiment=sbr_tg --target "Tg (K)" --name my_sbr
dataset: synthetic_sbr
model: gpr_xgboost
model.space.mix: [blend, residual]
model.guide: 0
search: gp
search.trials: 15
validation: holdout
validation.test_fraction: 0.25
compare:
  Polynomial: {model: polynomial}
  Ridge: {model: ridge}
  SVR: {model: svr}
  GPR: {model: gpr}
  BP network: {model: mlp}
  Decision tree: {model: tree}
  Random forest: {model: random_forest}
  XGBoost: {model: xgboost}
  LightGBM: {model: lightgbm}
show:
  label: GPR-XGBoost
  explain: [GPR, XGBoost]
