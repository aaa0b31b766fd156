"""Charts, sets of them, and replays."""

import hashlib
import lzma
import struct
from collections.abc import Iterator

from files import Case, Scratch


def osu(objects: str, timing: str = "0,400\n", mode: int = 1) -> bytes:
    head = f"osu file format v14\n[General]\nAudioFilename:song\nMode:{mode}\n"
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


def cases(scratch: Scratch) -> Iterator[Case]:
    def inspect(name: str, content: bytes, cause: str | None = None) -> Case:
        return Case(name, ["inspect", scratch.file("a.osu", content)], cause)

    def courses(name: str, content: bytes, cause: str | None = None) -> Case:
        return Case(name, ["inspect", scratch.file("a.tja", content)], cause)

    def pack(name: str, count: int, content: bytes, cause: str | None, kind: str = "osu") -> Case:
        entries = ((f"{index}.{kind}", content + b"//%d" % index) for index in range(count))
        return Case(name, ["inspect", scratch.archive(entries)], cause)

    def judge(name: str, count: int, frames: bytes, cause: str | None = None) -> Case:
        chart = osu(notes(count))
        replay = scratch.file("a.osr", osr(chart, frames))
        return Case(name, ["judge", scratch.file("a.osu", chart), replay], cause)

    for count in (2000, 20_000, 200_000):
        lines = "".join(f"{i * 100},{300 + i % 9}\n" for i in reversed(range(count)))
        yield inspect(f"{count} notes", osu(notes(count)))
        yield inspect(f"{count} notes and tempos", osu(notes(count), lines))
        yield courses(f"{count} TJA notes", tja("#SCROLL 2\n12012012,\n" * (count // 6)))
        yield judge(f"{count} notes judged", count, b"50|0|0|1,50|0|0|0," * count)
    for count in (100, 1000, 10_000):
        branch = "#SECTION\n#BRANCHSTART p,5,9\n#N\n1,\n#E\n11,\n#M\n1258,\n"
        yield courses(f"{count} branches", tja(branch * count))
    for count in (5, 50, 500):
        yield pack(f"{count} charts in a set", count, osu(notes(1000)), None)

    splitting = osu("0,0,0,2,0,L|9:9,9000,0.01\n" * 200, "0,60000\n", 0)
    sliders = osu("0,0,0,2,0,L|9:9,1,1,0|0\n" * 1_000_001)
    long_title = b"TITLE:" + b"x" * 4_000_000 + b"\n#START\n1,\n#END" * 100
    yield inspect("file size", osu("//\n" * (11 << 20)), "32 MB")
    yield inspect("objects", osu(notes(1_000_001)), "1000000 objects")
    yield inspect("objects, by splitting", splitting, "1000000 objects")
    yield inspect("objects, as sliders", sliders, "1000000 objects")
    yield courses("objects, TJA", tja("1" * 4_000_000 + ",\n"), "1000000 objects")
    yield inspect("timing lines", osu("", "0,1\n" * 1_000_001), "timing lines")
    yield inspect("ticks", osu("0,0,0,8,0,2000000000\n"), "roll ticks")
    yield inspect("bar lines", osu("0,0,2000000000,1,0\n", "0,1\n"), "bar lines after")
    yield courses("bar lines, TJA", tja("," * 4_000_000 + "\n"), "bar lines after")
    yield courses("branches", tja("#BRANCHSTART p,5,9\n" * 10_001), "10000 branches")
    yield courses("courses", b"#START\n" * 101, "100 courses")
    yield courses("title, in 100 courses", long_title, "Oni 100")
    yield pack("unpacked size", 1, b" " * (100 << 20), "32 MB")
    yield pack("unpacked size in all", 20, osu("//\n" * (3 << 20)), "32 MB")
    yield pack("unpacked size in all, TJA", 20, tja("//\n" * (1 << 20)), "32 MB", "tja")
    yield pack("objects in all", 3, osu(notes(900_000)), "limit of")
    yield pack("bar lines in all", 100, osu("0,0,9999999,1,0\n", "0,1\n"), "bar lines")
    yield pack("charts in a set", 5001, osu(""), "5000 chart files")
    yield judge("replay frames", 1, b"1|0|0|0," * 4_000_001, "4000000 frames")
    yield judge("unpacked replay", 1, b"0" * (100 << 20), "unpacked bytes")
    large_replay = scratch.file("a.osr", b"", 17 << 20)
    yield Case("replay size", ["judge", scratch.folder / "a.osu", large_replay], "16 MB")
