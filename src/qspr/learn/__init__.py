"""Plain scikit-learn estimators, for any table of numbers."""

from qspr.learn.best_subset import BestSubsetRegressor
from qspr.learn.gaussian_process import GaussianProcess
from qspr.learn.genetic import GeneticSelector
from qspr.learn.gpr_xgboost import GprXgboost
from qspr.learn.lidg import DescriptorGenerator
from qspr.learn.network import NeuralNetwork
from qspr.learn.pls import PLS
from qspr.learn.preprocess import Preprocessor
from qspr.learn.stepwise import StepwiseSelector
from qspr.learn.svr import SVR

__all__ = [
    "PLS",
    "SVR",
    "BestSubsetRegressor",
    "DescriptorGenerator",
    "GaussianProcess",
    "GeneticSelector",
    "GprXgboost",
    "NeuralNetwork",
    "Preprocessor",
    "StepwiseSelector",
]
