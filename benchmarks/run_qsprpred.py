"""QSPRpred as peers.py runs it, in its own environment: SVR on RDKit descriptors, 50 trials.

`train TABLE` prints the test RMSE. `predict TABLE` predicts with the model in this folder.
"""

import sys

import numpy as np
import pandas as pd
from qsprpred.data import QSPRDataset
from qsprpred.data.descriptors.sets import RDKitDescs
from qsprpred.data.sampling.splits import ManualSplit
from qsprpred.models import CrossValAssessor, OptunaOptimization, SklearnModel
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

command, table = sys.argv[1], pd.read_csv(sys.argv[2])
if command == "predict":
    print(
        len(SklearnModel.fromFile("./svr/svr_meta.json").predictMols([*table.smiles], fill_value=0))
    )
    sys.exit()

data = QSPRDataset("data", [{"name": "y", "task": "REGRESSION"}], table, "smiles", random_state=0)
data.prepareDataset(
    data_filters=None,
    split=ManualSplit(data.df["split"], "train", "test"),
    feature_calculators=[RDKitDescs()],
    feature_standardizer=StandardScaler(),
    feature_fill_value=0,
)
model = SklearnModel(".", SVR, "svr", random_state=0)
space = {
    "C": ["loguniform", 0.1, 1000],
    "gamma": ["loguniform", 1e-5, 0.1],
    "epsilon": ["loguniform", 0.01, 1],
}
assessor = CrossValAssessor("neg_root_mean_squared_error")
best = OptunaOptimization(space, assessor, n_trials=50).optimize(model, data)
model.setParams(best)
(train, test), (known, measured) = data.getFeatures(), data.getTargetPropertiesValues()
predicted = SVR(**best).fit(train, known.y).predict(test)
model.fitDataset(data)
model.save(save_estimator=True)
print(np.sqrt(np.mean((predicted - measured.y) ** 2)))
