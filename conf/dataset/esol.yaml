# Aqueous solubility of 1,128 molecules.
url: https://raw.githubusercontent.com/deepchem/deepchem/fbe3b911a94a6eb8c84c1a9e7ac67a472c49ea80/datasets/delaney-processed.csv
sha256: 8c06a76f0c6487d29ab0f903e6a7a7139f189ab3c1178f159c8be8964602f189
target: measured log solubility in mols per litre
unit: log mol/L
credit: Delaney 2004, as distributed by DeepChem.
