"""The baseline: one resample of CAWPE with scikit-learn's stock estimators.

That is a stratified 50/50 split, a 10-fold cross-validation of each member on the training half, a refit and a test.
"""
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier

Array = Any

ALPHA = 4
FOLDS = 10


def simple_members() -> list[Any]:
    """k is not tuned, which favours this side."""
    return [make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
            DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0),
            make_pipeline(MinMaxScaler(), SVC(kernel="linear", probability=True, random_state=0)),
            make_pipeline(MinMaxScaler(), KNeighborsClassifier()),
            make_pipeline(StandardScaler(), MLPClassifier(random_state=0))]


def advanced_members() -> list[Any]:
    """scikit-learn has no rotation forest."""
    return [RandomForestClassifier(500, criterion="entropy", max_features="log2", random_state=0),
            make_pipeline(MinMaxScaler(), SVC(kernel="poly", degree=2, gamma=1, probability=True, random_state=0)),
            make_pipeline(StandardScaler(), MLPClassifier((100, 100), random_state=0)),
            XGBClassifier(n_estimators=500, learning_rate=0.1, max_depth=4, subsample=0.8, colsample_bytree=0.8,
                          n_jobs=1)]


def halves(y: Array) -> tuple[Array, Array]:
    """Training rows come out grouped by class, so dealing them in turn stratifies the folds."""
    rng = np.random.default_rng(0)
    by_class = [rng.permutation(np.flatnonzero(y == label)) for label in np.unique(y)]
    return (np.concatenate([rows[: len(rows) // 2] for rows in by_class]),
            np.concatenate([rows[len(rows) // 2:] for rows in by_class]))


def probabilities(member: Any, x: Array, y: Array, train: Array, test: Array) -> Array:
    present, labels = np.unique(y[train], return_inverse=True)
    result = np.zeros((len(test), y.max() + 1))
    result[:, present] = clone(member).fit(x[train], labels).predict_proba(x[test])
    return result


def run(path: Path, members: list[Any]) -> tuple[float, float]:
    """CPU seconds on one thread, without the reading of the file, and the accuracy."""
    table = pd.read_csv(path)
    x, y = table.iloc[:, :-1].to_numpy(float), np.unique(table.iloc[:, -1], return_inverse=True)[1]
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        start = time.process_time()
        train, test = halves(y)
        fold = np.arange(len(train)) % FOLDS
        splits = [(train[fold != number], train[fold == number]) for number in np.unique(fold)]
        scores = np.zeros((len(test), y.max() + 1))
        for member in members:
            correct = sum((probabilities(member, x, y, kept, out).argmax(1) == y[out]).sum() for kept, out in splits)
            scores += (correct / len(train)) ** ALPHA * probabilities(member, x, y, train, test)
        return time.process_time() - start, float((scores.argmax(1) == y[test]).mean())
