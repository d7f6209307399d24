# Orbital energies, charges and bond orders from GFN2-xTB. Needs qspr[quantum]. See docs/geometry.md.
_target_: qspr.featurizers.quantum.XtbDescriptors
geometry: xtb # or a single point at a geometry from uff, mmff or dft
seed: 0
elements: null # those with statistics of their own. null: C, H, N, O, F, Si, P, S, Cl, Br, I
bonds: {} # bonds to give the dissociation energy of, by label and two-atom SMARTS: {O-O: "[OX2][OX2]"}
dissociation: true
