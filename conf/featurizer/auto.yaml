# The first rule that fits the table says which featurizers compete. `qspr train` takes the first.
rules:
  - {kinds: [numeric], use: [columns]}
  - {kinds: [binary], use: [elements]}
  - {use: [rdkit+morgan, rdkit]}
