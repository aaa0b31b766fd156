"""Measures the game's timing from outside, with real key events and a recording of its sound."""

import argparse
import os
import sys
from pathlib import Path

import checks
from picture import picture
from rig import Options
from room import room

CHECKS = checks.CHECKS | {"picture": picture, "room": room}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 benches/timing", description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of velodon")
    parser.add_argument("checks", nargs="*", help=f"any of {', '.join(CHECKS)}; by default all")
    parser.add_argument("--seconds", type=float, help="the length of each play")
    parser.add_argument("--buffer", type=int, default=0, help="frames; by default automatic")
    parser.add_argument("--server", choices=("pulseaudio", "pipewire"), default="pulseaudio")
    parser.add_argument(
        "--scenery", type=Path, help="a storyboard's files, with its lines in events.txt"
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.checks) - set(CHECKS):
        parser.error(f"no such check: {', '.join(unknown)}")

    options = Options(
        arguments.binary.resolve(),
        arguments.seconds,
        arguments.buffer,
        arguments.server,
        arguments.scenery,
    )
    failures = 0
    for name in arguments.checks or CHECKS:
        print(f"{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
        for figure in CHECKS[name](options):
            line = f"  {figure.name:<48}{figure.value:>10.3f} {figure.unit:<9}"
            if figure.limit is not None:
                met = figure.value <= figure.limit
                failures += not met
                line += f"{'met' if met else 'MISSED'}: at most {figure.limit:.3g}"
            print(line.rstrip(), flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
