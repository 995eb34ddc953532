"""What the throughput and scale benchmarks share: a timed `cawpe evaluate`, and generated data."""
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("CAWPE", str(ROOT / "build/release/bin/cawpe"))


@dataclass
class Run:
    result: dict[str, Any]
    seconds: float
    cpu_seconds: float
    megabytes: float


def evaluate(path: Path, *options: str) -> Run:
    """Measures the whole process, with its start and its reading of the file."""
    start = time.perf_counter()
    with subprocess.Popen([PROGRAM, "evaluate", path, "--json", *options], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"cawpe failed on {path.name}")
    return Run(json.loads(output), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def generate(folder: Path, rows: int, features: int, classes: int) -> Path:
    """Each class is three overlapping clusters in six dimensions, mixed into all the features with noise."""
    rng = np.random.default_rng(0)
    centres = 1.5 * rng.normal(size=(3 * classes, 6))
    mixing = rng.normal(size=(6, features))
    path = folder / f"generated-{rows}x{features}x{classes}.csv"
    with path.open("w") as file:
        file.write("".join(f"f{i}," for i in range(features)) + "class\n")
        step = max(1, 100_000 // features)
        for first in range(0, rows, step):
            clusters = rng.integers(3 * classes, size=min(step, rows - first))
            points = (centres[clusters] + rng.normal(size=(len(clusters), 6))) @ mixing
            points += rng.normal(size=points.shape)
            np.savetxt(file, np.column_stack([points, clusters % classes]), fmt="%.3f," * features + "c%d")
    return path
