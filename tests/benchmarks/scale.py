#!/usr/bin/env python3
"""Runs `cawpe evaluate` on large data, and measures how the members' time grows with ten times the rows.

    scale.py [DATA.csv ...] [--rows N]

Without files it generates a long table and a wide one. --rows 0 leaves out the growth.
"""
import argparse
import tempfile
from pathlib import Path

from timing import evaluate, generate

LINEAR_MEMBERS = "logistic,c45,svm-linear,mlp1,random-forest:trees=20"


def default_runs(paths: list[Path]) -> None:
    print("| Defaults | Rows | Features | Seconds | CPU seconds | Peak MB | Slowest member |\n" + "|---" * 7 + "|")
    for path in paths:
        run = evaluate(path)
        data, members = run.result["data"], run.result["members"]
        slowest = max(members, key=lambda member: members[member].get("seconds") or 0)
        print(f"| {path.stem} | {data['rows']:,} | {data['features']:,} | {run.seconds:.1f} | {run.cpu_seconds:.1f} "
              f"| {run.megabytes:.0f} | {slowest} |", flush=True)


def growth(folder: Path, rows: int) -> None:
    few, many = (evaluate(generate(folder, count, 20, 4), "--members", LINEAR_MEMBERS, "--resamples", "1",
                          "--threads", "1").result["members"] for count in (rows, 10 * rows))
    print(f"\n| Member | {rows:,} rows (s) | {10 * rows:,} rows (s) | Growth |\n|---|---|---|---|")
    for member in few:
        before, after = few[member]["seconds"], many[member]["seconds"]
        print(f"| {member} | {before:.2f} | {after:.2f} | {after / before:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="*", type=Path)
    parser.add_argument("--rows", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        default_runs(arguments.data or [generate(folder, 60_000, 40, 2), generate(folder, 200, 10_000, 2)])
        if arguments.rows:
            growth(folder, arguments.rows)


if __name__ == "__main__":
    main()
