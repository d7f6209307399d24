# Counts of circular substructures, hashed into `size` columns.
_target_: qspr.featurizers.morgan.MorganCounts
radius: 2
size: 2048
chirality: true
