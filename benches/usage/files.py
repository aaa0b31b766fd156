"""Songs, skins and mazes to use the game with. They are seeded, so every run has the same."""

import random
import shutil
import struct
import zlib
from pathlib import Path

import song

PROJECT = Path(__file__).resolve().parents[2]
BUNDLED_SONGS = sorted(path.parent for path in PROJECT.glob("maps/*/audio.ogg"))
NOTE_GAP_MS = 125
KANJI = range(0x4E00, 0x9FA0)

OSU = """osu file format v14
[General]
AudioFilename: audio.ogg
Mode: 1
[Metadata]
Title:{title}
Artist:{artist}
Version:Oni
[Difficulty]
HPDrainRate:0
OverallDifficulty:5
SliderMultiplier:1.4
SliderTickRate:1
[Events]
0,0,"background.jpg",0,0
[TimingPoints]
0,500,4,1,1,100,1,0
[HitObjects]
{notes}
"""


def osu(title: str, notes: int) -> str:
    """A map whose artist has characters that few others have."""
    dice = random.Random(title)
    rows = (
        f"256,192,{NOTE_GAP_MS * (4 + index)},1,{dice.choice((0, 0, 8, 8, 4))}"
        for index in range(notes)
    )
    artist = "".join(map(chr, dice.sample(KANJI, 4)))
    return OSU.format(title=title, artist=artist, notes="\n".join(rows))


def tja(title: str, notes: int) -> str:
    dice = random.Random(title)
    bars = ("".join(dice.choices("1122", k=16)) + ",\n" for _ in range(notes // 16))
    return f"TITLE:{title}\nBPM:120\nWAVE:audio.ogg\nCOURSE:Oni\n#START\n{''.join(bars)}#END\n"


def write_song(folder: Path, number: int, notes: int) -> str:
    """Writes a song with its own music, picture and drum sound, and returns its title. Every
    fourth is a TJA chart."""
    title = f"song{number:03}"
    folder = folder / title
    folder.mkdir(parents=True)
    for name in ("audio.ogg", "background.jpg"):
        shutil.copy(BUNDLED_SONGS[number % len(BUNDLED_SONGS)] / name, folder)
    song.write_clicks(folder / "taiko-normal-hitnormal.wav", song.LEFT, [number])
    if number % 4 == 3:
        (folder / "chart.tja").write_text(tja(title, notes))
    else:
        (folder / "chart.osu").write_text(osu(title, notes))
    return title


def png(width: int, height: int, seed: int) -> bytes:
    """A half-transparent picture that packs about as well as painted art does."""
    dice = random.Random(seed)
    steps = bytes(range(4)) * 64
    # Filter 1 adds each byte to its left neighbour, so small random bytes make gradients.
    rows = (
        b"\1\x80\x80\x80\xc0" + dice.randbytes(width - 1).translate(steps) + bytes(3 * (width - 1))
        for _ in range(height)
    )

    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + zlib.crc32(content).to_bytes(4)

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"".join(rows), 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def write_large_skin(folder: Path) -> None:
    """Long animations in both sizes, 4K screens, long sounds and 3,000 files for other games."""
    folder.mkdir()
    (folder / "skin.ini").write_text("[General]\nName: Large\nVersion: 2.7\n")
    animations = [(f"taiko-hit{name}-", 40, 300) for name in ("0", "100", "300", "300k")]
    animations += [(f"pippidon{name}", 30, 400) for name in ("idle", "kiai", "fail")]
    for name, frames, side in [*animations, ("menu-back-", 200, 150)]:
        for suffix, scale in (("", 1), ("@2x", 2)):
            image = png(side * scale, side * scale, frames)
            for frame in range(frames):
                (folder / f"{name}{frame}{suffix}.png").write_bytes(image)
    screen, small = png(3840, 2160, 0), png(64, 64, 0)
    for name in ("menu-background", "pause-overlay@2x", "fail-background@2x"):
        (folder / f"{name}.png").write_bytes(screen)
    for name in ("applause", "pause-loop", "failsound"):
        song.write_clicks(folder / f"{name}.wav", song.LEFT, range(0, 40_000, 3))
    for number in range(1500):
        (folder / f"mania-note{number % 9}-{number}.png").write_bytes(small)
        (folder / f"sketch {number} of the drum.png").write_bytes(small)


def maze(name: str, side: int) -> str:
    """A square maze with one way through, from corner to corner."""
    dice = random.Random(name)
    rows = [
        list("+---" * side + "+" if y % 2 == 0 else "|   " * side + "|")
        for y in range(2 * side + 1)
    ]
    path, seen = [(0, 0)], {(0, 0)}
    while path:
        x, y = path[-1]
        beside = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        if ways := [
            cell for cell in beside if cell not in seen and 0 <= min(cell) <= max(cell) < side
        ]:
            path.append(cell := dice.choice(ways))
            seen.add(cell)
            middle, reach = 2 * (x + cell[0]) + 2, int(x == cell[0])
            rows[y + cell[1] + 1][middle - reach : middle + reach + 1] = " " * (2 * reach + 1)
        else:
            path.pop()
    rows[1][2], rows[-2][-3] = "S", "G"
    return f"level {name}\n" + "".join("".join(row) + "\n" for row in rows)
