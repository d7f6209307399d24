# Linearly independent descriptor generation: products of the columns, less the collinear ones.
_target_: qspr.learn.DescriptorGenerator
order: 2
quantities: null # the columns to multiply. null: all
tolerance: 1.0e-7 # 1 - R² below which two or three columns count as collinear
