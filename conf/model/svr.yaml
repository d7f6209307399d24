# Support-vector regression. C and epsilon apply to the standardised target.
_target_: qspr.learn.SVR
C: 10.0
epsilon: 0.05
width: 2.0 # of the Gaussian kernel, in typical distances between rows
space:
  C: {low: 0.3, high: 300.0, log: true}
  epsilon: {low: 0.005, high: 0.5, log: true}
  width: {low: 0.3, high: 10.0, log: true}
