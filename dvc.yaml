stages:
  featurize:
    foreach: [peroxide_sadt]
    do:
      cmd: qspr featurize experiment=${item} -o descriptors/${item}.parquet
      deps:
        - data
        - conf/dataset
        - conf/featurizer
        - experiments/${item}.yaml
      outs:
        - descriptors/${item}.parquet
  sweep:
    foreach: [peroxide_sadt]
    do:
      cmd: qspr sweep experiment=${item} --overrides params.yaml --metrics experiments/${item}
      deps:
        - data
        - conf
        - experiments/${item}.yaml
        - descriptors/${item}.parquet
      params:
        - params.yaml:
      metrics:
        - experiments/${item}/metrics.json:
            cache: false
      plots:
        - experiments/${item}/parity.csv:
            cache: false
            template: scatter
            x: measured
            y: prediction
