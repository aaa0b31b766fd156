"""Times every command and every change of screen, on a small and a large input."""

import contextlib
import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import inputs
from inputs import Scale
from player import Player
from rig import PATIENCE_SECONDS

COMMANDS = """
--version
inspect song/chart.osu
inspect set.osz --json
inspect chart.tja
judge song play.osr
render song --size {picture} -o out/a.png
render song -o out/a.wav
render song --from 9000 --to {video_end_ms} -o out/a.mp4
library add songs
library list
library list song7 notes>100
library list --stars --json
library problems
library remove songs
skin check skin
skin check skin.osk
skin atlas skin -o out/atlas
skin new out/new --from skin.osk
skin pack skin -o out/a.osk
maze check one.maze
maze check many.maze
maze simulate one.maze --tilt tilt.csv
bench song --skin skin --seconds 0.1
"""
# Each with the title at which it is ready for use.
WINDOWS = {
    "play song": "Playing",
    "play song --skin skin": "Playing",
    "play song --replay play.osr": "Replay",
    "skin view skin": "problems",
    "skin view default --chart song": "- Chart",
    "maze play one.maze": "Labyrinth",
    "maze play many.maze": "Level 0",
    "maze party --bind 127.0.0.1 --port 0": "Party lobby",
    "calibrate": "Calibration",
    "input-test": "Input test",
}
SIZE = {"width": 1280, "height": 720, "frame_cap": 60}
# The middle of a replay's bar in a window of that size, and a place past its end.
BAR, PAST_THE_BAR = ("600", "492"), ("1270", "492")
# From a play's last note to its results.
OUTRO_SECONDS = 1.0
LOOK_SECONDS = 0.3
# From the home screen: a name, the keys and the title that follows. Unnamed steps are not timed.
TO_THE_RESULTS = [
    ("song select", "Return", "Song select: "),
    ("search", "c h o s e n", "select: chosen"),
    ("mods", "F1", "Mods"),
    ("", "Escape", "select: chosen"),
    ("options", "F3", "Options"),
    ("", "Escape", "select: chosen"),
    ("play", "Return", "Playing"),
    ("pause", "Escape", "Paused"),
    ("retry", "grave", "Playing"),
    ("", "Escape", "Paused"),
    ("leave a play", "Up Return", "select: chosen"),
    ("practice", "F6", "- Practice"),
    ("leave practice", "Escape", "select: chosen"),
    ("autoplay", "Control_L+Return", "Playing"),
]
FROM_THE_RESULTS = [
    ("analysis", "Return", "Analysis"),
    ("", "Escape", "Results"),
    ("replay", "Right Right Return", "Replay"),
    ("leave a replay", "Escape", "Results"),
    ("leave the results", "Escape", "select: chosen"),
    ("", "Escape", "Song select"),
    ("home", "Escape", "Home"),
    ("", "Right", "Home: Maze"),
    ("maze levels", "Return", "Maze levels"),
    ("a maze", "Return", "First Roll"),
    ("", "Escape", "Paused"),
    ("leave a maze", "Left Return", "Maze levels"),
    ("", "Escape Right Right", "Home: Skins"),
    ("skins", "Return", "- Skins"),
    ("workshop", "Tab Tab Tab Return", "problems"),
    ("workshop scene", "bracketright", "Rolls"),
    ("workshop elements", "2", "Elements"),
    ("workshop atlas", "3", "Atlas"),
    ("leave the workshop", "Escape", "- Skins"),
    ("", "Escape Right Right", "Home: Settings"),
    ("settings", "Return", "Settings: "),
    ("", "Escape Left", "Home: Benchmark"),
    ("benchmark", "Return", "- Benchmark"),
]

# A name, seconds, and the most megabytes if they are known.
Timing = tuple[str, float, float | None]


def time_command(player: Player, arguments: str) -> tuple[float, float]:
    command = ["time", "-qf", "%M", str(player.options.binary), *arguments.split()]
    start = time.monotonic()
    done = subprocess.run(
        command, env=player.environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    seconds = time.monotonic() - start
    if done.returncode != 0:
        raise RuntimeError(f"{arguments}: {done.stderr.decode()}")
    return seconds, int(done.stderr.split()[-1]) / 1000


def seek_to_the_end(player: Player) -> None:
    player.xdotool("mousemove", *BAR, "mousedown", "1", "sleep", "1")
    player.xdotool("mousemove", *PAST_THE_BAR)


def save_autoplay(player: Player, path: str) -> None:
    player.launch("Playing", "play", "song", "--auto", "--json")
    seek_to_the_end(player)
    output, _ = player.game.communicate(timeout=PATIENCE_SECONDS)
    player.xdotool("mouseup", "1")
    shutil.copy(json.loads(output)["replay"], path)


def commands(player: Player, scale: Scale, words: Sequence[str]) -> Iterator[Timing]:
    def is_wanted(command: str) -> bool:
        return not words or any(word in command for word in words)

    player.configure(video=SIZE)
    save_autoplay(player, "play.osr")
    os.mkdir("out")
    values = {"picture": scale.picture, "video_end_ms": 9000 + scale.video_ms}
    for command in filter(is_wanted, COMMANDS.strip().splitlines()):
        yield command, *time_command(player, command.format(**values))
    shutil.rmtree("out")
    for command in filter(is_wanted, WINDOWS):
        yield command, player.launch(WINDOWS[command], *command.split()), None
        player.end()


def walk(player: Player, steps: Sequence[tuple[str, str, str]]) -> Iterator[Timing]:
    for name, keys, title in steps:
        time.sleep(LOOK_SECONDS)
        seconds = player.go(keys, title)
        if name:
            yield f"screen: {name}", seconds, None


def screens(player: Player) -> Iterator[Timing]:
    songs, skin = [os.path.abspath("songs"), os.path.abspath("song")], os.path.abspath("skin")
    library = {"folders": songs, "skin_folders": [skin]}
    player.configure(video=SIZE, play={"skin": skin}, library=library)
    player.command("library", "list", "--stars")
    yield "screen: start", player.launch("Home: Taiko"), None
    yield from walk(player, TO_THE_RESULTS)
    seek_to_the_end(player)
    yield "screen: results", player.go("", "Results") - OUTRO_SECONDS, None
    player.xdotool("mouseup", "1")
    yield from walk(player, FROM_THE_RESULTS)
    player.end()


def measure(binary: Path, scale: Scale, only: str | None, words: Sequence[str]) -> list[Timing]:
    with Player(binary) as player:
        inputs.write(player.folder / "inputs", scale)
        player.enter_context(contextlib.chdir(player.folder / "inputs"))
        player.open_desktop("1280x720")
        timings = [] if only == "screens" else list(commands(player, scale, words))
        return timings + ([] if only == "commands" else list(screens(player)))


def run(binary: Path, only: str | None, words: Sequence[str]) -> None:
    small, large = (measure(binary, scale, only, words) for scale in (inputs.SMALL, inputs.LARGE))
    print(f"{'':58}small ms  large ms  large MB")
    for (name, quick, _), (_, slow, megabytes) in zip(small, large, strict=True):
        memory = "" if megabytes is None else f"{megabytes:10.0f}"
        print(f"{name:58}{quick * 1000:8.0f}{slow * 1000:10.0f}{memory}")
