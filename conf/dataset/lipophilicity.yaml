# Octanol/water distribution coefficient of 4,200 molecules.
url: https://raw.githubusercontent.com/GLambard/Molecules_Dataset_Collection/beb35cd0b76db5adef6cb1fa55807e4cd309aaed/originals/Lipophilicity.csv
sha256: aed41590cb30609d51d8e08ad3ff06495a76e80e211358801f596b10da69bacd
target: exp
unit: log D
credit: ChEMBL, by way of MoleculeNet.
