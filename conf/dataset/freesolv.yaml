# Hydration free energy of 642 molecules.
url: https://raw.githubusercontent.com/GLambard/Molecules_Dataset_Collection/beb35cd0b76db5adef6cb1fa55807e4cd309aaed/originals/FreeSolv_SAMPL.csv
sha256: ab5895d914ee87cb563bd7b9611e869527bba45bec6b014d34dc495a0f9dcb72
target: expt
unit: kcal/mol
credit: FreeSolv, from the Mobley laboratory.
