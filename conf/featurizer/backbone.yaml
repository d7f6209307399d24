# What a polymer's main chain is made of, and how much hangs from it.
_target_: qspr.featurizers.backbone.Backbone
