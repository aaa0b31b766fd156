"""Measures time and memory on files of up to a hundred times the usual size, and past each limit.

Usage: python3 benches/limits target/release/velodon [charts|media|levels]...
Fails if a refusal takes over a second or 300 MB, or does not name its cause. Needs GNU time.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import charts
import levels
import media
from files import Case, Scratch

MAX_REFUSAL_SECONDS = 1.0
MAX_REFUSAL_MB = 300
GROUPS = {"charts": charts.cases, "media": media.cases, "levels": levels.cases}


def measure(velodon: str, case: Case, home: str) -> bool:
    command = ["time", "-qf", "%e %M", velodon, "--json", *map(str, case.arguments)]
    environment = os.environ | {"VELODON_HOME": home}
    run = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    figures = run.stderr.splitlines()[-1].split()
    seconds, megabytes = float(figures[0]), int(figures[1]) // 1024
    if case.cause is None:
        is_right = run.returncode == 0
    else:
        is_quick = seconds <= MAX_REFUSAL_SECONDS and megabytes <= MAX_REFUSAL_MB
        is_right = is_quick and run.returncode <= 1 and case.cause in run.stderr + run.stdout
    verdict = (case.cause or "") if is_right else f"FAILED {run.stderr[:300]!r}"
    print(f"{case.name:34}{seconds:6.2f} s{megabytes:5} MB  {verdict}", flush=True)
    return is_right


def main(velodon: str, *groups: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder))
        cases = (case for group in groups or GROUPS for case in GROUPS[group](scratch))
        failures = sum(not measure(velodon, case, folder) for case in cases)
    return failures == 0


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
