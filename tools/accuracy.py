#!/usr/bin/env python3
"""Prints the table of docs/accuracy.md: mean accuracy over a folder of CSV datasets, under the paper's protocol.

    tools/accuracy.py FOLDER --preset cawpe-s --combiners all --published accuracy.csv

The published file has a `dataset` column of file names without `.csv`, and a column of accuracies for each
classifier under the paper's name for it. With it, each mean covers the datasets that both sides have.
"""
import argparse
import csv
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

LEARNER_COLUMNS = {
    "logistic": "Logistic", "c45": "C4.5", "svm-linear": "SVML", "knn": "NN", "mlp1": "MLP1",
    "random-forest": "RandF", "rotation-forest": "RotF", "svm-quadratic": "SVMQ", "mlp2": "MLP2",
    "xgboost": "XGBoost", "bagging": "Bagging", "logitboost": "LogitBoost", "tuned-svm-rbf": "TunedSVM",
    "tuned-random-forest": "TunedRandF", "tuned-mlp": "TunedMLP", "tuned-xgboost": "TunedXGBoost",
}
PRESET_COLUMNS = {"cawpe-s": "S", "cawpe-a": "A", "cawpe-t": "T", "cawpe-x": "A"}
COMBINER_COLUMNS = {
    "cawpe": "CAWPE-{}", "mv": "MV-{}", "wmv": "WMV-{}", "mc": "CAWPE-{}(alpha=0)", "wmc": "CAWPE-{}(alpha=1)",
    "rc": "RC-{}", "nbc": "NBC-{}", "pick-best": "PB-{}", "es": "ES-{}", "smlr": "SMLR-{}", "smlre": "SMLRE-{}",
    "smm5": "SMM5-{}", "cawpe-contie": "CAWPE-{}(ConTie)", "cawpe-randtie": "CAWPE-{}(RandTie)",
}

ByDataset = dict[str, float]


def published_column(classifier: str, preset: str | None) -> str:
    if (classifier, preset) == ("ewmv", "cawpe-s"):
        return "EWMV(a=4-preds)"
    if classifier in COMBINER_COLUMNS and preset in PRESET_COLUMNS:
        return COMBINER_COLUMNS[classifier].format(PRESET_COLUMNS[preset])
    return LEARNER_COLUMNS.get(classifier, "")


def read_published(path: Path) -> dict[str, ByDataset]:
    columns: dict[str, ByDataset] = defaultdict(dict)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            dataset = row.pop("dataset")
            for column, cell in row.items():
                if cell:
                    columns[column][dataset] = float(cell)
    return columns


def measure(command: list[str], files: list[Path]) -> dict[str, ByDataset]:
    """Each member's and combiner's accuracies. A failure ends the run, so that no mean leaves out a hard dataset."""
    measured: dict[str, ByDataset] = defaultdict(dict)
    for path in files:
        print(path.name, file=sys.stderr)
        done = subprocess.run([*command, str(path.absolute())], capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr.strip())
        output = json.loads(done.stdout)
        for classifier, scores in (output["members"] | output["combiners"]).items():
            if "error" in scores:
                sys.exit(f"{classifier} failed: {scores['error']}")
            measured[classifier][path.stem] = scores["accuracy"]
    return measured


def table_row(classifier: str, ours: ByDataset, theirs: ByDataset) -> str:
    common = [dataset for dataset in ours if dataset in theirs]
    if not common:
        return f"| `{classifier}` | {len(ours)} | {100 * mean(ours.values()):.2f} | | |"
    measured, published = (100 * mean(side[dataset] for dataset in common) for side in (ours, theirs))
    return f"| `{classifier}` | {len(common)} | {measured:.2f} | {published:.2f} | {measured - published:+.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="CSV files with a header row and the class last")
    line_up = parser.add_mutually_exclusive_group(required=True)
    line_up.add_argument("--preset")
    line_up.add_argument("--members")
    parser.add_argument("--combiners", default="cawpe")
    parser.add_argument("--resamples", type=int, default=10)
    parser.add_argument("--max-rows", type=int, default=2600, help="leave out files with more lines than this")
    parser.add_argument("--published", type=Path)
    parser.add_argument("--program", default=str(Path(__file__).resolve().parents[1] / "build/release/bin/cawpe"))
    args = parser.parse_args()

    files = [path for path in sorted(args.folder.glob("*.csv")) if len(path.read_bytes().splitlines()) <= args.max_rows]
    if not files:
        parser.error(f"{args.folder} holds no CSV file of at most {args.max_rows} lines")
    members = ["--preset", args.preset] if args.preset else ["--members", args.members]
    try:
        published = read_published(args.published) if args.published else {}
        measured = measure([args.program, "evaluate", "--json", *members, "--combiners", args.combiners,
                            "--resamples", str(args.resamples), "--split", "random", "--goal", "accuracy"], files)
    except OSError as error:
        parser.error(str(error))
    except (KeyError, ValueError):
        parser.error("the published file needs a `dataset` column, and numbers in the others")
    print("| Classifier | Datasets | Measured | Published | Gap |\n|---|---|---|---|---|")
    for classifier, ours in measured.items():
        print(table_row(classifier, ours, published.get(published_column(classifier, args.preset), {})))


if __name__ == "__main__":
    main()
