# Energy of rock salt minus zinc blende for 82 octet binary compounds.
bundled: octet_binaries.csv
target: delta_e_ev
unit: eV/atom
credit: >-
  Computed by Ghiringhelli et al. 2015, as printed by Kanda, Fujii and Oguchi,
  Sci. Technol. Adv. Mater. 2019, doi 10.1080/14686996.2019.1697858.
