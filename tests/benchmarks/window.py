#!/usr/bin/env python3
"""Times the real window: launch against Weka's Explorer, alpha steps, each page and Stop. Needs xvfb-run."""
import os
import statistics
import subprocess
import time
from pathlib import Path

DRIVER = Path(__file__).resolve().parents[2] / "build/release/tests/window_bench"
RUNS = 5


def our_launch() -> tuple[float, float]:
    """Seconds until the example is evaluated and drawn, and the peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen([DRIVER, "launch"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        if process.stdout.readline().strip() != b"finished":
            raise SystemExit("The window did not finish its example.")
        seconds = time.perf_counter() - start
        return seconds, os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def weka_launch() -> float:
    """Seconds until the Explorer's empty window shows."""
    start = time.perf_counter()
    command = ["java", "-cp", "/usr/share/java/weka.jar", "weka.gui.explorer.Explorer"]
    shown = ["xdotool", "search", "--onlyvisible", "--name", "Weka Explorer"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while subprocess.run(shown, capture_output=True, check=False).returncode != 0:
            if process.poll() is not None:
                raise SystemExit("Weka's Explorer did not start.")
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        process.kill()
    return seconds


def main() -> None:
    runs = [(*our_launch(), weka_launch()) for _ in range(RUNS)]
    ours, megabytes, theirs = (statistics.median(column) for column in zip(*runs))
    print(f"launch to the finished example: {ours:.2f} s and {megabytes:.0f} MB;"
          f" Weka's empty window: {theirs:.2f} s; ratio {ours / theirs:.2f}", flush=True)
    subprocess.run([DRIVER], check=True)


if __name__ == "__main__":
    main()
