#!/usr/bin/env python3
"""Times one resample of the presets against scikit-learn, in CPU seconds on one thread, then two threads against one.

    throughput.py [DATA.csv ...] [--only cawpe-s,cawpe-x,cawpe-a,threads]

A file is numeric, with a header and the class last. cawpe's time is the whole process; scikit-learn's leaves out
imports and reading. cawpe-x is set against scikit-learn's cawpe-s, and cawpe-a is timed without its rotation forest.
"""
import argparse
import tempfile
from functools import cache
from pathlib import Path
from statistics import geometric_mean

import sklearn
import sklearn_cawpe
import xgboost
from timing import ROOT, evaluate, generate

OPTIONS = {"cawpe-s": ["--preset", "cawpe-s"], "cawpe-x": ["--preset", "cawpe-x"],
           "cawpe-a": ["--members", "random-forest,svm-quadratic,mlp2,xgboost"]}


@cache
def baseline(path: Path, advanced: bool) -> tuple[float, float]:
    return sklearn_cawpe.run(path, sklearn_cawpe.advanced_members() if advanced else sklearn_cawpe.simple_members())


def against_sklearn(preset: str, paths: list[Path]) -> None:
    print(f"\n| {preset} | cawpe (s) | scikit-learn (s) | Times faster | Accuracies |\n|---|---|---|---|---|")
    ratios = []
    for path in paths:
        ours = evaluate(path, *OPTIONS[preset], "--resamples", "1", "--threads", "1")
        seconds, accuracy = baseline(path, preset == "cawpe-a")
        ratios.append(seconds / ours.cpu_seconds)
        print(f"| {path.stem} | {ours.cpu_seconds:.3f} | {seconds:.2f} | {ratios[-1]:.1f} "
              f"| {ours.result['combiners']['cawpe']['accuracy']:.3f}, {accuracy:.3f} |", flush=True)
    print(f"| geometric mean | | | {geometric_mean(ratios):.1f} | |")


def two_threads(paths: list[Path]) -> None:
    print("\n| cawpe-s, 10 folds | One thread (s) | Two (s) | Times faster |\n|---|---|---|---|")
    ratios = []
    for path in paths:
        one, two = (evaluate(path, "--folds", "10", "--threads", threads).seconds for threads in "12")
        ratios.append(one / two)
        print(f"| {path.stem} | {one:.3f} | {two:.3f} | {ratios[-1]:.2f} |", flush=True)
    print(f"| geometric mean | | | {geometric_mean(ratios):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="*", type=Path)
    parser.add_argument("--only", default=",".join([*OPTIONS, "threads"]))
    arguments = parser.parse_args()
    print(f"scikit-learn {sklearn.__version__}, xgboost {xgboost.__version__}")
    with tempfile.TemporaryDirectory() as folder:
        paths = arguments.data or [*(ROOT / f"resources/datasets/{name}.csv" for name in ("glass", "sonar", "vehicle")),
                                   generate(Path(folder), 3000, 30, 4)]
        for part in arguments.only.split(","):
            if part == "threads":
                two_threads(paths)
            elif part in OPTIONS:
                against_sklearn(part, paths)
            else:
                parser.error(f"--only does not know {part}")


if __name__ == "__main__":
    main()
