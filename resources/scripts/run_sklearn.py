#!/usr/bin/env python3
"""Runs a scikit-learn classifier on the splits that `cawpe study splits` wrote beside this script.

    python run_sklearn.py sklearn.ensemble.ExtraTreesClassifier n_estimators=200 --name Trees
    python run_sklearn.py my_models.make_pipeline --raw

Finished resamples are skipped, so it can be stopped and started again.
"""
import argparse
import ast
import hashlib
import importlib
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

HERE = Path(__file__).resolve().parent


def make_estimator(path: str, settings: list[str]) -> Any:
    """Calls MODULE.NAME with the settings, and seeds whatever they leave unseeded."""
    keywords = {}
    for key, _, text in (setting.partition("=") for setting in settings):
        try:
            keywords[key] = ast.literal_eval(text)
        except (ValueError, SyntaxError):
            keywords[key] = text
    sys.path.append(str(Path.cwd()))
    module, _, name = path.rpartition(".")
    estimator = getattr(importlib.import_module(module), name)(**keywords)
    unseeded = [key for key, value in estimator.get_params().items() if key.endswith("random_state") and value is None]
    return estimator.set_params(**dict.fromkeys(unseeded, 0))


def with_preparation(estimator: Any, features: list[dict[str, Any]]) -> Any:
    """Fills gaps, scales numbers and gives each category a column, all learned from training rows alone."""
    categorical = [i for i, feature in enumerate(features) if "categories" in feature]
    numeric = [i for i, feature in enumerate(features) if "categories" not in feature]
    preparation = make_column_transformer((make_pipeline(SimpleImputer(), StandardScaler()), numeric),
                                          (OneHotEncoder(handle_unknown="ignore"), categorical), sparse_threshold=0)
    return make_pipeline(preparation, estimator)


def predict(estimator: Any, x: Any, y: Any, fit: list[int], new: list[int]) -> Any:
    """A column for each class, also for those that the rows to fit lack. With no probabilities, it votes."""
    seen, codes = np.unique(y[fit], return_inverse=True)
    probabilities = np.zeros((len(new), y.max() + 1))
    if len(seen) < 2:
        probabilities[:, seen if len(seen) else slice(None)] = 1
        return probabilities / probabilities.sum(axis=1, keepdims=True)
    model = clone(estimator).fit(x[fit], codes)
    if hasattr(model, "predict_proba"):
        probabilities[:, seen] = model.predict_proba(x[new])
    else:
        probabilities[np.arange(len(new)), seen[model.predict(x[new])]] = 1
    return probabilities


def write(path: Path, header: str, times: tuple[int, int], rows: list[int], y: Any, probabilities: Any) -> None:
    """Writes a prediction file whole or not at all. `times` are those of the fit and of the cross-validation."""
    accuracy = np.mean(probabilities.argmax(axis=1) == y[rows])
    lines = [header, f"{accuracy},{times[0]},-1,-1,-1,{probabilities.shape[1]},,{times[1]},{sum(times)}"]
    lines += [f"{y[row]},{p.argmax()},,{','.join(map(str, p))},,-1,,row {row}" for row, p in zip(rows, probabilities)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_text("\n".join(lines) + "\n", encoding="utf-8")
    path.with_suffix(".part").replace(path)


def run_dataset(estimator: Any, folder: Path, arguments: argparse.Namespace, out: Path) -> None:
    about = json.loads((folder / "about.json").read_text(encoding="utf-8"))
    cells = np.loadtxt(folder / "data.csv", delimiter=",", ndmin=2)
    x, y = cells[:, :-1], cells[:, -1].astype(int)
    if not arguments.raw:
        estimator = with_preparation(estimator, about["features"])
    for number in range(about["resamples"]):
        text = (folder / f"resample{number}.json").read_bytes()
        made_from = hashlib.sha1(about["fingerprint"].encode() + text).hexdigest()
        stamp = f"{arguments.estimator} {arguments.settings} raw={arguments.raw} split={made_from}"
        files = {part: out / "Predictions" / folder.name / f"{part}Resample{number}.csv" for part in ("train", "test")}
        if files["test"].exists():
            if files["test"].read_text(encoding="utf-8").split("\n")[1] != stamp:
                sys.exit(f"{files['test']} is from another model or other splits. Choose another --name.")
            if arguments.test_only or files["train"].exists():
                continue
        split = json.loads(text)
        # Of rows in time order, the earliest are in no fold's test.
        rows = {"test": split["test"], "train": sorted(row for fold in split["folds"] for row in fold["test"])}
        start = time.perf_counter()
        predicted = {"test": predict(estimator, x, y, split["train"], split["test"])}
        fitted = time.perf_counter()
        if not arguments.test_only:
            held_out = np.zeros((len(y), y.max() + 1))
            for fold in split["folds"]:
                held_out[fold["test"]] = predict(estimator, x, y, fold["train"], fold["test"])
            predicted["train"] = held_out[rows["train"]]
        times = round(1e6 * (fitted - start)), round(1e6 * (time.perf_counter() - fitted))
        names = ",".join(name.replace(",", " ") for name in (folder.name, out.name))
        for part in reversed(predicted):  # The test file comes last, as it marks the resample as done.
            header = f"{names},{part.upper()},{number},MICROSECONDS,PREDICTIONS\n{stamp}"
            write(files[part], header, times, rows[part], y, predicted[part])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("estimator", help="MODULE.NAME of a classifier, or of a function that returns one")
    parser.add_argument("settings", nargs="*", metavar="KEY=VALUE")
    parser.add_argument("--name", help="what the study calls it; the default is NAME")
    parser.add_argument("--raw", action="store_true", help="give it the cells as they are, with NaN for a gap")
    parser.add_argument("--test-only", action="store_true", help="skip the folds: it can compete, but not be combined")
    arguments = parser.parse_intermixed_args()
    try:
        estimator = make_estimator(arguments.estimator, arguments.settings)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        sys.exit(f"{arguments.estimator} gives no estimator: {error}")
    out = HERE / (arguments.name or arguments.estimator.rpartition(".")[2])
    for name in json.loads((HERE / "datasets.json").read_text(encoding="utf-8")):
        print(name, flush=True)
        run_dataset(estimator, HERE / "datasets" / name, arguments, out)
    print(f"The predictions are in {out}. Give that folder to `cawpe study report` with --imported.")


if __name__ == "__main__":
    main()
