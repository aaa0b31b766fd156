"""The presses in an .osr file."""

import lzma
import struct
from pathlib import Path
from typing import BinaryIO

MODE_AND_VERSION_BYTES = 5
# The counts, score, combo, perfect flag and mods.
RESULT_BYTES = 23
DATE_BYTES = 8
# The time of the frame that holds a random seed.
SEED_FRAME = "-12345"


def skip_text(file: BinaryIO) -> None:
    """A zero, or a marker and then the length, seven bits to a byte, and the text."""
    has_more, length, shift = file.read(1) != b"\0", 0, 0
    while has_more:
        (byte,) = file.read(1)
        has_more, length, shift = byte >= 0x80, length | (byte & 0x7F) << shift, shift + 7
    file.read(length)


def read_frames(path: Path) -> list[str]:
    with path.open("rb") as file:
        file.read(MODE_AND_VERSION_BYTES)
        for _ in ("map's checksum", "player", "replay's checksum"):
            skip_text(file)
        file.read(RESULT_BYTES)
        skip_text(file)
        file.read(DATE_BYTES)
        (size,) = struct.unpack("<I", file.read(4))
        return lzma.decompress(file.read(size), lzma.FORMAT_ALONE).decode().rstrip(",").split(",")


def replay_presses_ms(path: Path) -> list[float]:
    """The song time of each press."""
    presses, time_ms, held = [], 0.0, 0
    for frame in read_frames(path):
        delta, _, _, keys = frame.split("|")
        if delta != SEED_FRAME:
            time_ms += float(delta)
            presses += [time_ms] * (int(keys) & ~held).bit_count()
            held = int(keys)
    return presses
