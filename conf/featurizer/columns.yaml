# The table's own numeric columns.
_target_: qspr.featurizers.columns.Columns
