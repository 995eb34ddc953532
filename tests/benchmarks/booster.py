#!/usr/bin/env python3
"""Times `gradient-boosting` against LightGBM, one thread each, to the same log loss on held-out rows.

    booster.py [DATA.csv ...]

A file is numeric, with a header and the class last. Both sides get the same settings, and the first half of the
shuffled rows to train on. The loss to reach is the higher of the two sides' least. Each is timed, with its binning and
its prediction of the other half, for the fewest rounds that reach it.
"""
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

import lightgbm
import pandas as pd
from sklearn.metrics import log_loss
from timing import ROOT, generate

ROUNDS = [20, 28, 40, 56, 80, 112, 160, 224]
REPEATS = 3
OURS = "gradient-boosting:split=newton:rate=0.1:depth=6:leaf=20:penalty=1:rows=0.8:columns=0.5:bins=64"
THEIRS = {"learning_rate": 0.1, "max_depth": 6, "num_leaves": 64, "min_child_samples": 20, "reg_lambda": 1,
          "subsample": 0.8, "subsample_freq": 1, "colsample_bytree": 0.5, "max_bin": 64, "n_jobs": 1,
          "force_col_wise": True, "verbose": -1}

Trial = Callable[[int], tuple[float, float]]
"""From a number of rounds to the held-out loss and the seconds."""


def trials(path: Path, folder: Path) -> list[Trial]:
    rows = pd.read_csv(path).sample(frac=1, random_state=0)
    train, test = rows[:len(rows) // 2], rows[len(rows) // 2:]
    train.to_csv(folder / "train.csv", index=False)
    test.to_csv(folder / "test.csv", index=False)

    def ours(rounds: int) -> tuple[float, float]:
        words = [ROOT / "build/release/tests/fit_bench", folder / "train.csv", folder / "test.csv"]
        loss, seconds = subprocess.check_output([*words, f"{OURS}:rounds={rounds}"]).split()
        return float(loss), float(seconds)

    def theirs(rounds: int) -> tuple[float, float]:
        inputs, tested = train.iloc[:, :-1].to_numpy(), test.iloc[:, :-1].to_numpy()
        start = time.process_time()
        model = lightgbm.LGBMClassifier(n_estimators=rounds, **THEIRS).fit(inputs, train.iloc[:, -1])
        probabilities = model.predict_proba(tested)
        seconds = time.process_time() - start
        return log_loss(test.iloc[:, -1], probabilities, labels=model.classes_), seconds

    return [ours, theirs]


def times_faster(path: Path, folder: Path) -> float:
    sides = trials(path, folder)
    losses = [[trial(rounds)[0] for rounds in ROUNDS] for trial in sides]
    wanted = max(min(own) for own in losses)
    needed = [next(rounds for rounds, loss in zip(ROUNDS, own) if loss <= wanted) for own in losses]
    ours, theirs = (min(trial(rounds)[1] for _ in range(REPEATS)) for trial, rounds in zip(sides, needed))
    print(f"| {path.stem} | {wanted:.3f} | {needed[0]}, {needed[1]} | {ours:.3f} | {theirs:.3f} "
          f"| {theirs / ours:.1f} |", flush=True)
    return theirs / ours


def main() -> None:
    print(f"LightGBM {lightgbm.__version__}")
    print("| Dataset | Log loss | Rounds | cawpe (s) | LightGBM (s) | Times faster |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [Path(word) for word in sys.argv[1:]] or [
            ROOT / "resources/datasets/vehicle.csv", generate(folder, 3000, 30, 4), generate(folder, 60_000, 40, 2)]
        print(f"| geometric mean | | | | | {geometric_mean(times_faster(path, folder) for path in paths):.1f} |")


if __name__ == "__main__":
    main()
