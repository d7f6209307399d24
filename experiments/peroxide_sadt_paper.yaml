# Morishita and Kaneko 2022: three cases, each with PLS and SVR. Case 3 with PLS is registered.
# featurizer.geometry=dft optimises by DFT as the paper does, in 20 to 45 CPU-hours.
dataset: peroxides
featurizer: topological+geometric+xtb+dft
featurizer.geometry: xtb
featurizer.elements: [C, H, O]
featurizer.bonds: {O-O: "[OX2][OX2]"}
selector: genetic
model: pls
validation.scrambles: 10
compare:
  case 1, PLS: &case1
    featurizer: topological+geometric
    featurizer.geometry: uff
    featurizer.bonds: {O-O: "[OX2][OX2]"}
    selector: none
  case 1, SVR: {<<: *case1, model: svr_fast}
  case 2, PLS: {selector: none}
  case 2, SVR: {selector: none, model: svr_fast}
  case 3, GA-SVR: {model: svr}
preprocess.compress_tails: false
show:
  label: case 3, GA-PLS
  note: >-
    Unless featurizer.geometry=dft was given, DFT single points at xTB geometries stand in for
    the paper's DFT optimisation in cases 2 and 3.
  published:
    case 1, PLS: {rmse: 22.4, mae: 17.5, r2: 0.26}
    case 1, SVR: {rmse: 24.7, mae: 20.0, r2: 0.23}
    case 2, PLS: {rmse: 9.8, mae: 7.7, r2: 0.82}
    case 2, SVR: {rmse: 11.1, mae: 8.7, r2: 0.77}
    case 3, GA-PLS: {rmse: 5.1, mae: 4.0, r2: 0.95}
    case 3, GA-SVR: {rmse: 6.9, mae: 5.2, r2: 0.91}
  columns:
    O-O, UFF (Å): uff_length[O-O]
    O-O, xTB (Å): xtb_length[O-O]
    O-O, DFT (Å): dft_length[O-O]
    Wider angle, UFF (°): uff_angle1[O-O]
    Wider angle, xTB (°): xtb_angle1[O-O]
    Wider angle, DFT (°): dft_angle1[O-O]
    Narrower angle, UFF (°): uff_angle2[O-O]
    Narrower angle, xTB (°): xtb_angle2[O-O]
    Narrower angle, DFT (°): dft_angle2[O-O]
