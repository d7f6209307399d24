# SVR that tunes itself, one hyperparameter at a time (Kaneko and Funatsu 2015).
_target_: qspr.learn.SVR
C: null
epsilon: null
width: null
