"""Archives, images and sounds."""

import shutil
import struct
import zlib
from collections.abc import Iterator

import charts
from files import Case, Scratch

# 26 ms of silence at 128 kbit/s.
MP3_FRAME = b"\xff\xfb\x90\x00" + bytes(413)


def png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x80" * 4 * width) * height, 1)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def wav_header(seconds: int, rate: int = 44_100) -> tuple[bytes, int]:
    """Also gives the length of the whole file."""
    size = seconds * rate * 4
    layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 2, rate, rate * 4, 4, 16)
    header = b"RIFF" + struct.pack("<I", size + 36) + b"WAVE" + layout
    return header + b"data" + struct.pack("<I", size), size + 44


def archives(scratch: Scratch) -> Iterator[Case]:
    chart = charts.osu(charts.notes(10))

    def set_of(count: int, cause: str | None = None, folder: str = "") -> Case:
        entries = [(f"{folder}{index}.png", b"") for index in range(count - 1)]
        archive = scratch.archive([*entries, (f"{folder}a.osu", chart)])
        name = f"{count} files in an archive{', deep down' if folder else ''}"
        return Case(name, ["inspect", archive], cause)

    yield from map(set_of, (1000, 10_000, 100_000))
    yield set_of(100, folder="a/" * 30_000)
    yield set_of(100_001, "100000 files")
    yield set_of(1_000_000, "100000 files")
    bomb = scratch.archive((f"{index}.wav", bytes(60 << 20)) for index in range(20))
    copy = scratch.folder / "copy"
    yield Case("a skin to copy", ["skin", "new", copy, "--from", bomb], "1024 MB")
    yield Case("a skin to pack", ["skin", "pack", bomb, "-o", copy], "1024 MB")


def skins(scratch: Scratch) -> Iterator[Case]:
    def check(name: str, files: dict[str, tuple[bytes, int]], cause: str | None = None) -> Case:
        shutil.rmtree(scratch.folder / "skin", ignore_errors=True)
        for file, (content, length) in files.items():
            scratch.file(f"skin/{file}", content, length)
        return Case(name, ["skin", "check", scratch.folder / "skin"], cause)

    def image(width: int, height: int, cause: str | None = None) -> Case:
        files = {"taiko-bar-right.png": (png(width, height), 0)}
        return check(f"an image of {width}x{height}", files, cause)

    def frames(count: int, side: int, cause: str | None = None) -> Case:
        content = png(side, side)
        files = {f"pippidonidle{index}.png": (content, 0) for index in range(count)}
        return check(f"{count} frames of {side}x{side}", files, cause)

    for width, height in ((2048, 320), (6476, 1012), (16_384, 4096)):
        yield image(width, height)
    for count in (10, 100, 1000):
        yield frames(count, 300)
    for seconds in (1, 10, 100):
        yield check(f"a hit sound of {seconds} s", {"combobreak.wav": wav_header(seconds)})
    yield image(16_385, 1, "over the limit")
    yield image(9000, 9000, "over the limit")
    yield frames(25, 8192, "1536 megapixels")
    yield check("image file size", {"taikohitcircle.png": (png(1, 1), 65 << 20)}, "64 MB")
    yield check("sound file size", {"combobreak.wav": wav_header(400)}, "64 MB")
    yield check("skin.ini size", {"skin.ini": (b"", 2 << 20)}, "1 MB")


def songs(scratch: Scratch) -> Iterator[Case]:
    def mix(name: str, content: bytes, length: int, cause: str | None = None) -> Case:
        chart = scratch.file("a.osu", charts.osu(charts.notes(10)))
        scratch.file("song", content, length)
        return Case(name, ["render", chart, "--to=1000", "-o", scratch.folder / "a.wav"], cause)

    for minutes in (3, 30, 300):
        yield mix(f"an MP3 of {minutes} minutes", MP3_FRAME * 2297 * minutes, 0)
    for minutes in (3, 30):
        yield mix(f"a WAV of {minutes} minutes", *wav_header(minutes * 60))
    yield mix("song file size", *wav_header(7000), "1024 MB")
    yield mix("sample rate", *wav_header(1, 400_000), "sample rate")


def cases(scratch: Scratch) -> Iterator[Case]:
    for group in (archives, skins, songs):
        yield from group(scratch)
