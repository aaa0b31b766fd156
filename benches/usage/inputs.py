"""A small and a large input for everything that is timed."""

import math
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

import files


@dataclass(frozen=True)
class Scale:
    name: str
    notes: int
    music_seconds: int
    difficulties: int
    songs: int
    maze_side: int
    levels: int
    ticks: int
    picture: str
    video_ms: int


SMALL = Scale("small", 480, 60, 3, 10, 8, 3, 2400, "1280x720", 1000)
LARGE = Scale("large", 14_400, 1800, 20, 3000, 150, 500, 864_000, "3840x2160", 5000)


def write(folder: Path, scale: Scale) -> None:
    """Fills `folder` with files that have the same names at each scale."""
    folder.mkdir()
    write_song(folder / "song", scale)
    with zipfile.ZipFile(folder / "set.osz", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(scale.difficulties):
            text = files.osu(f"set{number}", scale.notes).replace(":Oni", f":Oni {number}")
            archive.writestr(f"{number}.osu", text)
    for number in range(scale.songs):
        (place := folder / f"songs/{number}").mkdir(parents=True)
        (place / "chart.osu").write_text(files.osu(f"song{number}", SMALL.notes))
    if scale is LARGE:
        files.write_large_skin(folder / "skin")
    else:
        shutil.copytree(files.PROJECT / "skins/contrast", folder / "skin")
    shutil.make_archive(str(folder / "skin"), "zip", folder / "skin")
    (folder / "skin.zip").rename(folder / "skin.osk")
    write_mazes(folder, scale)


def write_song(folder: Path, scale: Scale) -> None:
    folder.mkdir()
    (folder / "chart.osu").write_text(files.osu("chosen", scale.notes))
    (folder.parent / "chart.tja").write_text(files.tja("chosen", scale.notes))
    source = files.BUNDLED_SONGS[0]
    ffmpeg = ["ffmpeg", "-v", "error", "-nostdin"]
    music = f"-t {scale.music_seconds} -c copy audio.ogg".split()
    looped = ["-stream_loop", "-1", "-i", str(source / "audio.ogg")]
    subprocess.run([*ffmpeg, *looped, *music], cwd=folder, check=True)
    picture = ["-i", str(source / "background.jpg"), "-s", scale.picture, "background.jpg"]
    subprocess.run([*ffmpeg, *picture], cwd=folder, check=True)


def write_mazes(folder: Path, scale: Scale) -> None:
    header = "velodon maze 1\n"
    (folder / "one.maze").write_text(header + files.maze("Labyrinth", scale.maze_side))
    levels = (files.maze(f"Level {number}", 8 + number % 8) for number in range(scale.levels))
    (folder / "many.maze").write_text(header + "".join(levels))
    turns = (tick / 300 for tick in range(scale.ticks))
    rows = (f"{0.6 * math.cos(turn):.3f},{0.6 * math.sin(turn):.3f}\n" for turn in turns)
    (folder / "tilt.csv").write_text("".join(rows))
