"""Remakes the sounds of the bundled skins, and the bundled songs."""

import argparse
from pathlib import Path

from . import charts, files, mixer
from .score import Song
from .skin_sounds import skin_sounds
from .songs import SONGS

ROOT = Path(__file__).resolve().parents[2]
SKINS = "skins"


def make_skin_sounds() -> None:
    for name, sound in skin_sounds():
        files.save(ROOT / "skins" / name, sound)


def make_song(song: Song) -> None:
    folder = ROOT / "maps" / song.folder
    folder.mkdir(exist_ok=True)
    for name, text in charts.osu_files(song):
        (folder / name).write_bytes(text.encode())
    if captions := charts.captions(song):
        (folder / "captions.tsv").write_bytes(captions.encode())
    files.save(folder / charts.AUDIO_FILE, mixer.record(song))


def main() -> None:
    songs = {song.folder: song for song in SONGS}
    everything = [SKINS, *songs]
    parser = argparse.ArgumentParser(prog="make-audio", description=__doc__)
    parser.add_argument("only", nargs="?", choices=everything, help="make this and nothing else")
    only = parser.parse_args().only
    for name in [only] if only else everything:
        print(f"making {name}")
        if name == SKINS:
            make_skin_sounds()
        else:
            make_song(songs[name])


if __name__ == "__main__":
    main()
