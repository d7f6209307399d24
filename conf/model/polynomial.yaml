# Ridge regression on all products up to `degree`, in kernel form so that wide tables fit.
_target_: sklearn.kernel_ridge.KernelRidge
kernel: polynomial
degree: 2
alpha: 0.1
space:
  degree: [2, 3]
  alpha: {low: 1.0e-6, high: 100.0, log: true}
