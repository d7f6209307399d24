# Stepwise linear regression: columns enter and leave by their partial F test.
_target_: qspr.learn.StepwiseSelector
max_terms: 5
p_enter: 0.05
p_remove: 0.1
