#!/usr/bin/env python3
"""Times dtw, minirocket and quant against aeon on the archive's own split of UCR datasets, one thread each.

    series_learners.py FOLDER/NAME... [--program PATH] [--learners ID,...]

It needs a Python with aeon. Times are CPU seconds to fit and predict, the best of two runs: for cawpe, `evaluate` less
`inspect`, which reads the training file; for aeon, its calls once Numba has compiled them. aeon's DTW is given a window
of 10%, while cawpe's also has to choose one.
"""
import argparse
import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

REPEATS = 2

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[variable] = "1"


def aeon_dtw() -> Any:
    from aeon.classification.distance_based import KNeighborsTimeSeriesClassifier
    return KNeighborsTimeSeriesClassifier(distance="dtw", distance_params={"window": 0.1})


def aeon_minirocket() -> Any:
    from aeon.classification.convolution_based import RocketClassifier
    return RocketClassifier(rocket_transform="minirocket", random_state=0)


def aeon_quant() -> Any:
    from aeon.classification.interval_based import QUANTClassifier
    return QUANTClassifier(random_state=0)


PEERS: dict[str, Callable[[], Any]] = {"dtw": aeon_dtw, "minirocket": aeon_minirocket, "quant": aeon_quant}


def part(folder: Path, name: str) -> Path:
    return folder / f"{folder.name}_{name}.tsv"


def run_aeon(learner: str, folder: Path, most_rows: int | None = None) -> tuple[float, float]:
    import numpy
    train, test = (numpy.loadtxt(part(folder, name), max_rows=most_rows) for name in ("TRAIN", "TEST"))
    series, queries = (numpy.ascontiguousarray(rows[:, None, 1:]) for rows in (train, test))
    start = time.process_time()
    answers = PEERS[learner]().fit(series, train[:, 0].astype(int)).predict(queries)
    return time.process_time() - start, float((answers == test[:, 0]).mean())


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*words: str | Path) -> tuple[float, Any]:
    start = children_seconds()
    output = subprocess.run([*words, "--json"], capture_output=True, check=True).stdout
    return children_seconds() - start, json.loads(output)


def run_cawpe(program: str, learner: str, folder: Path) -> tuple[float, float]:
    files: list[str | Path] = [part(folder, "TRAIN"), "--test", part(folder, "TEST")]
    evaluations = [timed(program, "evaluate", *files, "--members", learner, "--threads", "1") for _ in range(REPEATS)]
    reading = min(timed(program, "inspect", files[0])[0] for _ in range(REPEATS))
    return min(seconds for seconds, _ in evaluations) - reading, evaluations[0][1]["members"][learner]["accuracy"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--program", default="build/release/bin/cawpe")
    parser.add_argument("--learners", default=",".join(PEERS))
    args = parser.parse_args()
    print(f"{'learner':11}{'dataset':20}{'cawpe':>17}{'aeon':>17}{'ratio':>8}")
    for learner in args.learners.split(","):
        run_aeon(learner, args.folders[0], most_rows=30)
        for folder in args.folders:
            results = run_cawpe(args.program, learner, folder), min(run_aeon(learner, folder) for _ in range(REPEATS))
            cells = "".join(f"{seconds:8.3f} s {accuracy:6.1%}" for seconds, accuracy in results)
            print(f"{learner:11}{folder.name:20}{cells}{results[1][0] / results[0][0]:8.1f}", flush=True)


if __name__ == "__main__":
    main()
