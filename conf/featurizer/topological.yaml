# Descriptors of the molecular graph under Dragon's names. See docs/descriptors.md.
_target_: qspr.featurizers.topological.Topological
families: null # null: all of them
descriptors: null # only these names, such as ["ChiA_B(e)", DLS_01]
