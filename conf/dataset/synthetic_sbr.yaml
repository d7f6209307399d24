# 96 synthetic styrene-butadiene rubbers. No value in them was measured.
synthetic: sbr
target: Synthetic Tg (K)
credit: >-
  Synthetic: Fox's equation with homopolymer Tg of 373, 272, 161 and 175 K, and 1.5 K of noise.
