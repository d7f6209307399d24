"""GA-PLS and GA-SVR beside scikit-learn and ikpls (pip install ikpls), on one thread."""

import numpy as np
from ikpls.numpy import PLS as ImprovedKernelPLS
from sklearn.cross_decomposition import PLSRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.svm import SVR
from threadpoolctl import threadpool_limits
from timing import cpu_seconds, judge

from qspr.learn import GeneticSelector

FOLDS = KFold(5, shuffle=True, random_state=0)


def synthetic(rows, columns):
    """Correlated columns, as descriptors are."""
    random = np.random.default_rng(0)
    factors = random.normal(size=(rows, 12))
    X = factors @ random.normal(size=(12, columns)) + 2 * random.normal(size=(rows, columns))
    y = factors[:, :3].sum(axis=1) + 0.5 * random.normal(size=rows)
    return (X - X.mean(axis=0)) / X.std(axis=0), (y - y.mean()) / y.std()


def by_scikit_learn(X, y):
    predictions = (cross_val_predict(PLSRegression(n), X, y, cv=FOLDS) for n in range(1, 11))
    return max(r2_score(y, one) for one in predictions)


def by_ikpls(X, y):
    predictions = np.empty((10, len(y)))
    for train, test in FOLDS.split(X):
        model = ImprovedKernelPLS(algorithm=1)
        model.fit(X[train], y[train, None], 10)
        predictions[:, test] = model.predict(X[test])[..., 0]
    return 1 - ((predictions - y) ** 2).mean(axis=1).min() / y.var()


def each_subset(model, X, y):
    selector = GeneticSelector(model, random_state=0)
    seconds = cpu_seconds(lambda: selector.fit(X, y), repeats=1) / selector.n_evaluations_
    print(f"GA-{model.upper()} on {X.shape}: {1000 * seconds:.3f} ms a subset")
    return selector, selector.transform(X), seconds


def pls(rows, columns):
    X, y = synthetic(rows, columns)
    selector, chosen, ours = each_subset("pls", X, y)
    for peer, times in ((by_scikit_learn, 300), (by_ikpls, 10)):
        ratio = cpu_seconds(lambda peer=peer: peer(chosen, y)) / ours
        judge(f"  times as fast as {peer.__name__}", ratio, least=times)
        judge("  difference in R²", abs(peer(chosen, y) - selector.fitness_), most=1e-8)


def svr(rows, columns):
    X, y = synthetic(rows, columns)
    selector, chosen, ours = each_subset("svr", X, y)
    C, epsilon, width = selector.tuned_.values()
    peer = SVR(C=C, epsilon=epsilon, gamma=1 / (2 * chosen.shape[1] * width**2))
    theirs = cpu_seconds(lambda: cross_val_predict(peer, chosen, y, cv=FOLDS))
    judge("  times as fast as scikit-learn", theirs / ours, least=5)


with threadpool_limits(1):
    pls(52, 1586)
    pls(2000, 100)
    svr(52, 1586)
