#!/usr/bin/env python3
"""Builds the libFuzzer targets, seeds them with the files that the test suites write, and runs each.

The corpus grows in build/asan/corpus. An input that breaks a reader lands in build/asan/faults: mend the fault, and
move the input to tests/fuzz/cases/READER, where a suite replays it.
"""
import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "asan"
MOST_BYTES = 8192
# The first pattern that fits a file's name decides.
PATTERNS = {
    "predictions": ["*Resample*.csv", "*Fold*.csv"], "orange": ["*.tab"], "arff": ["*.arff", "*.arff.gz"],
    "libsvm": ["*.libsvm", "*.svm"], "ts": ["*.ts"], "workbook": ["*.xlsx"], "project": ["*.cawpe"],
    "spss": ["*.sav", "*.por"], "stata": ["*.dta"], "sas": ["*.sas7bdat", "*.xpt"], "model": ["*.model"],
    "study": ["*.study"], "lesson": ["*.md"], "sandbox": ["*.sandbox"],
    "delimited": ["*.csv", "*.tsv", "*.txt", "*.data", "*.gz"],
}
SUITES = ["read_table_test", "statistics_files_test", "project_file_test", "prediction_file_test", "study_test",
          "lesson_format_test", "learner_contract_test", "course_test"]


def forms(file: Path) -> list[bytes]:
    """The file, and an archive's parts as tests/fuzz/readers.h describes them."""
    try:
        with zipfile.ZipFile(file) as archive:
            parts = [b"\n--part %s\n%s" % (name.encode(), archive.read(name)) for name in archive.namelist()]
        return [file.read_bytes(), b"".join(parts)]
    except zipfile.BadZipFile:
        return [file.read_bytes()]


def seed(folder: Path) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):
        reader = next((name for name, patterns in PATTERNS.items() if any(map(file.match, patterns))), None)
        if reader:
            for content in forms(file):
                start = content[:MOST_BYTES]
                (BUILD / "corpus" / reader / hashlib.sha1(start).hexdigest()).write_bytes(start)


def prepare() -> None:
    subprocess.run([ROOT / "tools" / "install-packages", "clang", "libclang-rt-dev", "llvm"], check=True)
    subprocess.run(["cmake", "--preset", "asan"], cwd=ROOT, check=True)
    subprocess.run(["cmake", "--build", BUILD, "-j", str(os.cpu_count()), "--target", "fuzzers", *SUITES], check=True)
    for folder in ["faults", *(f"corpus/{reader}" for reader in PATTERNS)]:
        (BUILD / folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as kept:
        for suite in SUITES:
            environment = {**os.environ, "CAWPE_KEEP_FILES": kept}
            subprocess.run([BUILD / "tests" / suite, "-silent"], env=environment, check=True)
        for source in (Path(kept), ROOT / "tests" / "files", ROOT / "resources"):
            seed(source)


def survives(reader: str, seconds: int) -> bool:
    return subprocess.run([
        BUILD / "bin" / f"fuzz_{reader}", BUILD / "corpus" / reader, f"-max_total_time={seconds}", "-timeout=20",
        f"-max_len={MOST_BYTES}", f"-artifact_prefix={BUILD}/faults/{reader}-", "-print_final_stats=1"]).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=f"any of {', '.join(PATTERNS)}; all by default")
    parser.add_argument("--minutes", type=float, default=10, help="for each reader")
    arguments = parser.parse_args()
    if unknown := set(arguments.readers) - set(PATTERNS):
        parser.error(f"there is no reader {min(unknown)}")
    prepare()
    broken = [name for name in arguments.readers or PATTERNS if not survives(name, max(1, int(arguments.minutes * 60)))]
    sys.exit(f"These broke: {', '.join(broken)}. See {BUILD / 'faults'}." if broken else 0)


if __name__ == "__main__":
    main()
