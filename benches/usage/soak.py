"""Takes one running game round songs, skins and mazes, and checks that what it holds stays flat."""

import itertools
import os
import statistics
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

import files
from player import Player
from rig import wait_for

SONGS = 200
NOTES = 16
FIRST_WORLD_LEVELS = 24
VIDEO = {"width": 320, "height": 240, "frame_cap": 15}
LOOK_SECONDS = 0.5
POLL_SECONDS = 0.05
# Long enough for the workers of the last screen to end.
REST_SECONDS = 3
# From the second quarter of the run to the last; the first fills the caches.
MAX_GROWTH = {"megabytes": 10, "threads": 0, "handles": 0}


@dataclass(frozen=True)
class Holdings:
    """What a process holds, and the processor time that it has used."""

    megabytes: float
    threads: int
    handles: int
    cpu_seconds: float

    @staticmethod
    def of(pid: int) -> "Holdings":
        process = Path("/proc", str(pid))
        fields = (process / "stat").read_text().rpartition(")")[2].split()
        user, system, threads, pages = (int(fields[index]) for index in (11, 12, 17, 21))
        return Holdings(
            pages * os.sysconf("SC_PAGE_SIZE") / 1e6,
            threads,
            len(list((process / "fd").iterdir())),
            (user + system) / os.sysconf("SC_CLK_TCK"),
        )


class Tour:
    """A round starts and ends on the home screen's first tile. Each step waits for its screen."""

    def __init__(self, player: Player, more_skins: Path | None) -> None:
        self.player = player
        songs, skins = player.folder / "my songs", player.folder / "my skins"
        self.titles = [files.write_song(songs, number, NOTES) for number in range(SONGS)]
        player.command("skin", "new", skins / "folder")
        player.command("skin", "pack", skins / "folder", "-o", skins / "packed.osk")
        folders = [skins, *([more_skins.resolve()] if more_skins else [])]
        listed = itertools.chain(
            (files.PROJECT / "skins").iterdir(), *(folder.iterdir() for folder in folders)
        )
        self.skins = sum(path.is_dir() or path.suffix == ".osk" for path in listed)
        self.skins_used: set[str] = set()
        self.levels: set[str] = set()
        library = {"folders": [str(songs)], "skin_folders": list(map(str, folders))}
        player.configure(video=VIDEO, library=library, play={"mods": "NF"})

    def walk(self, *steps: tuple[str, str]) -> None:
        for keys, title in steps:
            self.player.go(keys, title, POLL_SECONDS)
            time.sleep(LOOK_SECONDS)

    def play_a_song(self, number: int) -> None:
        title = self.titles[number % SONGS]
        self.walk(("Return", "Song select"), (" ".join(title), title), ("Return", "Playing"))
        self.walk(("Escape", "Paused"), ("grave", "Playing"), ("f k j d f k j d", "Results"))
        self.walk(("Return", "Analysis"), ("Escape", "Results"), ("Escape", title))
        self.walk(("F6", "Practice"), ("Escape", title), ("Escape", "Song select"))
        self.walk(("Home", "Song select"), ("Control_L+Return", "Playing"), ("Right", "Playing"))
        self.walk(("Escape", "Song select"), ("Escape", "Home: Taiko"))

    def skin(self) -> str:
        settings = tomllib.loads(self.player.settings.read_text())
        return str(settings["play"].get("skin", "default"))

    def change_skin(self, number: int) -> None:
        before, place = self.skin(), (number + 1) % self.skins
        self.walk(("Right Right Right", "Home: Skins"), ("Return", "- Skins"))
        self.player.press("Down Return" if place else "Up " * (self.skins - 1) + "Return")
        wait_for("another skin", lambda: self.skin() != before)
        self.skins_used.add(self.skin())
        to_workshop = "Tab " * (self.skins + 2 - place) + "Return"
        self.walk((to_workshop, "problems"), ("bracketright", "Rolls"), ("3", "Atlas"))
        self.walk(("Escape", "- Skins"), ("Escape", "Home"), ("Left Left Left", "Home: Taiko"))

    def roll_in_a_maze(self, number: int) -> None:
        self.walk(("Right", "Home: Maze"), ("Return", "Maze levels"))
        # The focus starts on the first level.
        self.player.press("Tab " * (number % FIRST_WORLD_LEVELS) + "Return")
        wait_for("a maze", lambda: "Maze levels" not in self.player.title())
        self.levels.add(self.player.title())
        for key in "ds":
            self.player.hold(key, down=True)
            time.sleep(LOOK_SECONDS)
            self.player.hold(key, down=False)
        self.walk(("r Escape", "Paused"), ("Left Return", "Maze levels"))
        self.walk(("Escape", "Home"), ("Left", "Home: Taiko"))

    def round(self, number: int) -> None:
        self.play_a_song(number)
        self.change_skin(number)
        self.roll_in_a_maze(number)
        time.sleep(REST_SECONDS)


def stays_flat(samples: list[Holdings]) -> bool:
    """Prints the median of each quarter of the run."""
    ends = [len(samples) * quarter // 4 for quarter in range(5)]
    is_flat = True
    for name, limit in MAX_GROWTH.items():
        medians = [
            statistics.median_low(getattr(sample, name) for sample in samples[start:end])
            for start, end in itertools.pairwise(ends)
        ]
        met = medians[3] - medians[1] <= limit
        is_flat &= met
        figures = "".join(f"{median:8.0f}" for median in medians)
        print(f"{name + ' by quarter':<22}{figures}  {'flat' if met else 'GROWING'}")
    return is_flat


def run(binary: Path, minutes: float, more_skins: Path | None) -> bool:
    with Player(binary) as player:
        player.open_desktop("320x240")
        tour = Tour(player, more_skins)
        player.launch("Home: Taiko")
        start, samples = time.monotonic(), list[Holdings]()
        print("minute  round      MB  threads  handles")
        while time.monotonic() - start < minutes * 60 or len(samples) < 4:
            tour.round(len(samples))
            samples.append(now := Holdings.of(player.game.pid))
            minute = (time.monotonic() - start) / 60
            row = f"{minute:6.1f}{len(samples):7}{now.megabytes:8.1f}{now.threads:9}{now.handles:9}"
            print(row, flush=True)
        load = samples[-1].cpu_seconds / (time.monotonic() - start)
        player.press("Escape Escape")
        status = player.game.wait()
        plays = len(list(player.folder.glob("replays/*.osr")))
    print(f"{plays} plays kept, {len(tour.skins_used)} skins, {len(tour.levels)} mazes", end=", ")
    print(f"{load:.0%} of a core, exit status {status}")
    return stays_flat(samples) and plays >= len(samples) and status == 0
