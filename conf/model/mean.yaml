# The training mean: the baseline that any model must beat.
_target_: sklearn.dummy.DummyRegressor
