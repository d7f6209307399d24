# Glass transition temperatures of 315 polymers.
url: https://raw.githubusercontent.com/OpenBioML/chemnlp/16141774a6b9b489c9a73072d8c83572c6192d4e/data/tabular/bicerano_dataset/HT_MD_polymer_properties.csv
sha256: 6dfb0c92fb2be0e4e4f49ec2f7239d7986dd0d946e7846d1513a77ca95715fe0
target: Experiment Tg (K)
credit: Bicerano's handbook values, as tabulated by Afzal et al., doi 10.1021/acsapm.0c00524.
