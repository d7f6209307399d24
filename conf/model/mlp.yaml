# A back-propagation network with early stopping, on CUDA when there is one.
_target_: qspr.learn.NeuralNetwork
hidden: 64
layers: 1
activation: relu
optimizer: adam
learning_rate: 0.003
weight_decay: 0.001
space:
  hidden: {low: 4, high: 256, log: true}
  layers: [1, 2]
  activation: [relu, tanh, sigmoid]
  learning_rate: {low: 0.001, high: 0.03, log: true}
  weight_decay: {low: 1.0e-5, high: 0.1, log: true}
