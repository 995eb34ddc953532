#!/usr/bin/env python3
"""Times `cawpe inspect` against pandas.read_csv on generated CSV files, and reports cawpe's peak memory.

    read_csv.py [--program PATH] [--megabytes N] [--kinds KIND,...]

It needs a Python with pandas. Times are the least CPU seconds of three runs: the whole cawpe process, but only the call
of read_csv.
"""
import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Cell = Callable[[random.Random], str]

RUNS = 3
WORDS = ["oak", "pine", "silver birch", "yew", "ash", "sweet chestnut", "elm", "larch"]
PANDAS = ("import sys, time, pandas; start = time.process_time(); pandas.read_csv(sys.argv[1]);"
          "print(time.process_time() - start)")


def decimal(rng: random.Random) -> str:
    return f"{rng.gauss(0, 1):.6f}"


def digit(rng: random.Random) -> str:
    return str(rng.randrange(10))


def pixel(rng: random.Random) -> str:
    return str(rng.randrange(256)) if rng.random() < 0.3 else "0"


def count(rng: random.Random) -> str:
    return str(rng.randrange(100000)) if rng.random() < 0.95 else "NA"


def word(rng: random.Random) -> str:
    return rng.choice(WORDS)


def quoted(rng: random.Random) -> str:
    return f'"{word(rng)}"'


KINDS: dict[str, list[Cell]] = {
    "decimals": [decimal] * 20,
    "digits": [digit] * 50,
    "pixels": [pixel] * 784,
    "wide": [decimal] * 5000,
    "mixed": [decimal, count, word, digit] * 4,
    "quoted": [decimal, count, quoted, digit] * 4,
    "text-ids": [decimal] * 6,
}


def write_file(path: Path, kind: str, size: int) -> None:
    """Each row joins halves from two pools, which is quick and leaves nearly all rows distinct."""
    rng = random.Random(0)
    cells = KINDS[kind]
    prefix = "sample-" if kind == "text-ids" else ""
    pool = max(50, 1_000_000 // len(cells))
    middle = len(cells) // 2
    left, right = ([",".join(cell(rng) for cell in half) for _ in range(pool)]
                   for half in (cells[:middle], cells[middle:]))
    with path.open("w") as file:
        written = file.write("row," + "".join(f"f{i}," for i in range(len(cells))) + "class\n")
        row = 0
        while written < size:
            row += 1
            written += file.write(f"{prefix}{row},{rng.choice(left)},{rng.choice(right)},{WORDS[row % 2]}\n")


def run_cawpe(program: str, path: Path) -> tuple[float, int]:
    """CPU seconds and peak bytes."""
    process = subprocess.Popen([program, "inspect", path, "--json"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"cawpe failed on {path.name}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/release/bin/cawpe")
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--kinds", default=",".join(KINDS))
    arguments = parser.parse_args()
    print("| Cells | cawpe (s) | pandas (s) | Times faster | Peak memory / file size |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in arguments.kinds.split(","):
            path = Path(folder) / "table.csv"
            write_file(path, kind, arguments.megabytes * 1_000_000)
            seconds, peak = min(run_cawpe(arguments.program, path) for _ in range(RUNS))
            pandas = min(float(subprocess.check_output([sys.executable, "-c", PANDAS, path])) for _ in range(RUNS))
            print(f"| {kind} | {seconds:.2f} | {pandas:.2f} | {pandas / seconds:.1f} "
                  f"| {peak / path.stat().st_size:.1f} |", flush=True)


if __name__ == "__main__":
    main()
