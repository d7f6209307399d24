"""A back-propagation network, trained with torch."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

# Named as in torch. Predicting in numpy lets a saved network run without torch or a GPU.
_ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "relu": lambda values: np.maximum(values, 0),
    "tanh": np.tanh,
    "sigmoid": expit,
}


class NeuralNetwork(RegressorMixin, BaseEstimator):
    """`layers` hidden layers of `hidden` units each, trained by `adam`, or by `sgd` with momentum.

    A share of the training rows is held back. Training stops when their error has not fallen for
    `patience` epochs, and the best weights are kept. `device="auto"` uses CUDA when there is one.
    """

    def __init__(
        self,
        hidden: int = 64,
        layers: int = 1,
        activation: str = "relu",
        optimizer: str = "adam",
        learning_rate: float = 0.003,
        momentum: float = 0.9,
        weight_decay: float = 0.001,
        batch_size: int = 128,
        max_epochs: int = 500,
        patience: int = 40,
        validation_fraction: float = 0.15,
        device: str = "auto",
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.layers = layers
        self.activation = activation
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.max_epochs = max_epochs
        self.patience = patience
        self.validation_fraction = validation_fraction
        self.device = device
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        for name, valid in (("activation", list(_ACTIVATIONS)), ("optimizer", ["adam", "sgd"])):
            if getattr(self, name) not in valid:
                raise ValueError(f"{name} must be among {valid}")
        data, target = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        self.y_mean_, self.y_scale_ = float(target.mean()), float(target.std()) or 1.0
        self.weights_ = self._trained(data, (target - self.y_mean_) / self.y_scale_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        data = validate_data(self, X, dtype=float, reset=False)
        standard = _forward(data, self.weights_, _ACTIVATIONS[self.activation])
        return self.y_mean_ + self.y_scale_ * standard

    def _trained(self, data: np.ndarray, target: np.ndarray) -> list[np.ndarray]:
        import torch

        torch.set_num_threads(1)
        self.device_ = self.device
        if self.device == "auto":
            self.device_ = "cuda" if torch.cuda.is_available() else "cpu"
        random = np.random.default_rng(self.random_state)
        X, y, *weights = (
            torch.tensor(array, dtype=torch.float32, device=self.device_)
            for array in (data, target, *self._initial_weights(data.shape[1], random))
        )
        shared = {"lr": self.learning_rate, "weight_decay": self.weight_decay}
        parameters = [weight.requires_grad_() for weight in weights]
        optimizer = (
            torch.optim.Adam(parameters, fused=True, **shared)
            if self.optimizer == "adam"
            else torch.optim.SGD(parameters, momentum=self.momentum, **shared)
        )

        def loss(rows: np.ndarray) -> Any:
            predicted = _forward(X[rows], weights, getattr(torch, self.activation))
            return torch.nn.functional.mse_loss(predicted, y[rows])

        held, rows = np.split(random.permutation(len(y)), [int(self.validation_fraction * len(y))])
        best, best_error, best_epoch = None, np.inf, 0
        for epoch in range(self.max_epochs):
            for batch in np.array_split(random.permutation(rows), -(-len(rows) // self.batch_size)):
                optimizer.zero_grad()
                loss(batch).backward()
                optimizer.step()
            with torch.no_grad():
                error = loss(held if len(held) else rows).item()
                if error < best_error:
                    best, best_error, best_epoch = [w.clone() for w in weights], error, epoch
            if epoch - best_epoch >= self.patience:
                break
        if best is None:
            raise ValueError("the network diverged; lower its learning_rate")
        self.n_epochs_ = epoch + 1
        return [weight.cpu().numpy().astype(float) for weight in best]

    def _initial_weights(self, inputs: int, random: np.random.Generator) -> list[np.ndarray]:
        """Each layer's matrix (Glorot's uniform start), then its biases."""
        weights = []
        for before, after in pairwise([inputs, *[self.hidden] * self.layers, 1]):
            bound = np.sqrt(6 / (before + after))
            weights += [random.uniform(-bound, bound, (before, after)), np.zeros(after)]
        return weights


def _forward(values: Any, weights: list[Any], activation: Callable[[Any], Any]) -> Any:
    """The network's output, for numpy arrays and torch tensors alike."""
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        values = activation(values @ matrix + bias)
    return (values @ weights[-2] + weights[-1])[:, 0]
