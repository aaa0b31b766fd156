"""Times `velodon inspect` and `judge` on files of ten times the usual size, and past each limit.

Usage: python3 benches/chart_limits.py target/release/velodon
Fails if a refusal takes over a second or 300 MB. Needs GNU time.
"""

import hashlib
import lzma
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

MAX_REFUSAL_SECONDS = 1.0
MAX_REFUSAL_MB = 300

# A name, the files to give to the command, and whether they must be refused.
Case = tuple[str, list[Path], bool]


def osu(objects: str, timing: str = "0,400\n", mode: int = 1) -> bytes:
    head = f"osu file format v14\n[General]\nMode:{mode}\n"
    return f"{head}[TimingPoints]\n{timing}[HitObjects]\n{objects}".encode()


def notes(count: int) -> str:
    return "".join(f"0,0,{i * 100},1,{i * i % 7 // 4 * 8}\n" for i in range(count))


def tja(body: str) -> bytes:
    return f"TITLE:太鼓の歌\n#START\n{body}#END\n".encode("cp932")


def osr(chart: bytes, frames: bytes) -> bytes:
    packed = lzma.compress(frames, lzma.FORMAT_ALONE, preset=0)
    md5 = hashlib.md5(chart).hexdigest().encode()
    head = struct.pack("<BiBB", 1, 20220424, 11, 32) + md5 + bytes(34)
    return head + struct.pack("<i", len(packed)) + packed + bytes(8)


def cases(folder: Path) -> Iterator[Case]:
    def file(name: str, content: bytes) -> list[Path]:
        (folder / name).write_bytes(content)
        return [folder / name]

    def archive(count: int, content: bytes, extension: str = "osu") -> list[Path]:
        with zipfile.ZipFile(folder / "a.osz", "w", zipfile.ZIP_DEFLATED) as out:
            for index in range(count):
                out.writestr(f"{index}.{extension}", content + b"//%d" % index)
        return [folder / "a.osz"]

    def judged(count: int, frames: bytes) -> list[Path]:
        chart = osu(notes(count))
        return file("a.osu", chart) + file("a.osr", osr(chart, frames))

    for count in (2000, 20_000, 200_000):
        lines = "".join(f"{i * 100},{300 + i % 9}\n" for i in reversed(range(count)))
        measures = "#SCROLL 2\n12012012,\n" * (count // 6)
        taps = b"50|0|0|1,50|0|0|0," * count
        yield f"{count} notes", file("a.osu", osu(notes(count))), False
        yield (
            f"{count} notes and tempos",
            file("a.osu", osu(notes(count), lines)),
            False,
        )
        yield f"{count} TJA notes", file("a.tja", tja(measures)), False
        yield f"{count} notes judged", judged(count, taps), False
    for count in (100, 1000, 10_000):
        branch = "#SECTION\n#BRANCHSTART p,5,9\n#N\n1,\n#E\n11,\n#M\n1258,\n"
        yield f"{count} branches", file("a.tja", tja(branch * count)), False
    splitting = osu("0,0,0,2,0,L|9:9,9000,0.01\n" * 200, "0,60000\n", 0)
    yield "file size", file("a.osu", osu("//\n" * (11 << 20))), True
    yield "objects", file("a.osu", osu(notes(1_000_001))), True
    yield "objects, by splitting", file("a.osu", splitting), True
    yield (
        "objects, as sliders",
        file("a.osu", osu("0,0,0,2,0,L|9:9,1,1,0|0\n" * 1_000_001)),
        True,
    )
    yield "objects, TJA", file("a.tja", tja("1" * 4_000_000 + ",\n")), True
    yield "timing lines", file("a.osu", osu("", "0,1\n" * 1_000_001)), True
    yield "ticks", file("a.osu", osu("0,0,0,8,0,2000000000\n")), True
    yield "unpacked size", archive(1, b" " * (100 << 20)), True
    yield "unpacked size in all", archive(20, osu("//\n" * (3 << 20))), True
    yield "unpacked size in all, TJA", archive(20, tja("//\n" * (1 << 20)), "tja"), True
    yield "objects in all", archive(3, osu(notes(900_000))), True
    yield "bar lines in all", archive(100, osu("0,0,9999999,1,0\n", "0,1\n")), True
    yield "replay frames", judged(1, b"1|0|0|0," * 4_000_001), True
    yield "unpacked replay", judged(1, b"0" * (100 << 20)), True


def main(velodon: str) -> bool:
    all_within = True
    with tempfile.TemporaryDirectory() as folder:
        for name, paths, must_refuse in cases(Path(folder)):
            verb = "judge" if len(paths) == 2 else "inspect"
            command = [
                "time",
                "-qf",
                "%e %M",
                velodon,
                verb,
                "--json",
                *map(str, paths),
            ]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            *messages, figures = run.stderr.splitlines()
            seconds, megabytes = (
                float(figures.split()[0]),
                int(figures.split()[1]) // 1024,
            )
            is_quick = seconds <= MAX_REFUSAL_SECONDS and megabytes <= MAX_REFUSAL_MB
            is_right = run.returncode == int(must_refuse) and (is_quick or not must_refuse)
            all_within &= is_right
            cause = messages[-1].rpartition(": ")[2] if messages else ""
            verdict = "" if is_right else "FAILED"
            print(
                f"{name:28}{seconds:6.2f} s{megabytes:5} MB  {cause} {verdict}",
                flush=True,
            )
    return all_within


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1]) else 1)
