# Orbital energies, charges and bond orders from DFT. Needs qspr[quantum]. See docs/geometry.md.
_target_: qspr.featurizers.quantum.DftDescriptors
functional: B3LYP
basis: 6-31G
geometry: xtb # a single point at a geometry from uff, mmff or xtb. dft: a full optimisation
seed: 0
elements: null # those with statistics of their own. null: C, H, N, O, F, Si, P, S, Cl, Br, I
bonds: {} # bonds to give the dissociation energy of, by label and two-atom SMARTS: {O-O: "[OX2][OX2]"}
dissociation: false # true costs two more calculations a bond
