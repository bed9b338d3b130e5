"""Public data sets that are not part of the project; see README.md in this folder."""

from pathlib import Path

import pandas as pd
from sklearn.datasets import load_svmlight_file

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
ABSENT = "the public data sets are not in ../shared/data"


def libsvm(name, **options):
    X, y = load_svmlight_file(FOLDER / name, **options)
    return X.toarray(), y


def csv(name, **options):
    frame = pd.read_csv(FOLDER / name, **options)
    return frame.iloc[:, :-1].to_numpy(float), frame.iloc[:, -1].to_numpy()
