# Self-accelerating decomposition temperatures of 65 compounds, with the paper's 52/13 split.
bundled: peroxides.csv
target: sadt_c
unit: °C
credit: >-
  Morishita and Kaneko, ACS Omega 2022, doi 10.1021/acsomega.1c06481. The paper prints no
  structures: they come from OPSIN and CAS records, and 9 are model-assigned.
