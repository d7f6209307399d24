# The first rule that fits the table says which featurizers compete. `qspr train` takes the first.
rules:
  - {kinds: [numeric], use: [columns]}
  - {kinds: [binary], use: [elements]}
  - {kinds: [polymer, mixture], max_rows: 12000, use: [rdkit_quick+topological+backbone+morgan]}
  - {max_rows: 12000, use: [rdkit_quick+topological+morgan]}
  - {use: [rdkit+morgan]}
