stages:
  featurize:
    foreach: [peroxide_sadt, peroxide_sadt_paper, octet_binaries]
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
    foreach: # each study, and what it reads
      peroxide_sadt: descriptors/peroxide_sadt.parquet
      peroxide_sadt_paper: descriptors/peroxide_sadt_paper.parquet
      octet_binaries: descriptors/octet_binaries.parquet
      octet_binaries_orbitals: data
      sbr_tg: src/qspr/data/synthetic.py
    do:
      cmd: qspr sweep experiment=${key} --overrides params.yaml --metrics experiments/${key}
      deps:
        - conf
        - experiments/${key}.yaml
        - ${item}
      params:
        - params.yaml:
      metrics:
        - experiments/${key}/metrics.json:
            cache: false
      plots:
        - experiments/${key}/parity.csv:
            cache: false
            template: scatter
            x: measured
            y: prediction
  # Its table is a public download, so only its scores are kept.
  polystyrene_tg:
    cmd: >-
      qspr sweep experiment=polystyrene_tg --overrides params.yaml
      --metrics experiments/polystyrene_tg
    deps:
      - conf
      - experiments/polystyrene_tg.yaml
    params:
      - params.yaml:
    metrics:
      - experiments/polystyrene_tg/metrics.json:
          cache: false
