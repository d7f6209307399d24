# Sums, absolute differences and inverse sums of two elements' properties.
_target_: qspr.featurizers.elements.Elements
table: null # your own file of element properties. null: the 34 elements of Kanda et al. 2019
properties: null # null: all of its columns
