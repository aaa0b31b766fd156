"""A private X server and audio server, and the game playing on them."""

import bisect
import csv
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import song
from recorder import FROM_PIPEWIRE, FROM_PULSEAUDIO, Recorder
from x11 import Display

PATIENCE_SECONDS = 60
IN_MEMORY = "/dev/shm"
WINDOW_SIZE = "64x36"


@dataclass(frozen=True)
class Options:
    """What the command line chose."""

    binary: Path
    seconds: float | None
    buffer_frames: int
    server: str = "pulseaudio"
    scenery: Path | None = None


class Log:
    """The game's timing log."""

    def __init__(self, path: Path) -> None:
        with path.open() as file:
            rows = list(csv.DictReader(file))
        self.presses_ms = [float(row["unix_ms"]) for row in rows if row["kind"] == "press"]
        self.frames = [row for row in rows if row["kind"] == "frame"]
        self.unix_ms = self.column("unix_ms")
        self.clock_ms = self.column("clock_ms")

    def column(self, name: str) -> list[float]:
        return [float(row[name]) for row in self.frames]

    def clock_at(self, unix_ms: float) -> float:
        """The game's clock at a moment between two frames."""
        after = min(max(bisect.bisect(self.unix_ms, unix_ms), 1), len(self.unix_ms) - 1)
        start, end = self.unix_ms[after - 1 : after + 1]
        early, late = self.clock_ms[after - 1 : after + 1]
        return early + (late - early) * (unix_ms - start) / (end - start)

    def underruns_unix_ms(self) -> list[float]:
        """For each underrun, the first frame that knew of it."""
        # The count starts again with each larger buffer.
        counts = itertools.pairwise([0, *self.column("underruns")])
        return [
            at
            for at, (before, after) in zip(self.unix_ms, counts, strict=True)
            for _ in range(int(after - before))
        ]

    def steps_back(self) -> int:
        return sum(late < early for early, late in itertools.pairwise(self.clock_ms))


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)


class Rig(ExitStack):
    """Everything that it starts ends with its `with` block."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options
        # Writing the song and the recording to a disk can stop a virtual machine for a quantum.
        place = IN_MEMORY if options.server == "pipewire" else None
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(dir=place)))
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "PULSE_SERVER": f"unix:{self.folder}/audio",
            "VELODON_HOME": str(self.folder),
            "VELODON_TIMING_LOG": str(self.folder / "log.csv"),
        }
        self.recordings = 0
        self.window = ""

    def spawn(self, command: list[str]) -> subprocess.Popen[bytes]:
        with (self.folder / f"{Path(command[0]).name}.errors").open("wb") as errors:
            process = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.PIPE, stderr=errors
            )
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def xdotool(self, *arguments: str) -> str:
        return self.run("xdotool", *arguments)

    def run(self, *command: str) -> str:
        done = subprocess.run(command, env=self.environment, capture_output=True, check=False)
        return done.stdout.decode().strip()

    def start_display(self, size: str = "320x240") -> Display:
        server = self.spawn(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
        )
        assert server.stdout
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        display = Display(self.environment["DISPLAY"])
        self.callback(display.close)
        return display

    def start_audio(self) -> tuple[subprocess.Popen[bytes], Recorder]:
        """Starts the audio server, and a recording of it."""
        if self.options.server == "pipewire":
            server, source = self.start_pipewire(), FROM_PIPEWIRE
        else:
            server, source = self.start_pulseaudio(), FROM_PULSEAUDIO
        self.recordings += 1
        recorder = Recorder(source, self.folder / f"{self.recordings}.raw", self.environment)
        self.callback(recorder.stop)
        wait_for("the recording", recorder.has_sound)
        return server, recorder

    def start_pipewire(self) -> subprocess.Popen[bytes]:
        socket = self.folder / "pipewire-0"
        socket.unlink(missing_ok=True)
        server = self.spawn(
            ["pipewire", "-c", str(Path(__file__).resolve().with_name("pipewire.conf"))]
        )
        wait_for("the audio server", socket.exists)
        # Its policy alone leaves the machine's sound cards untouched.
        self.spawn(["wireplumber", "-c", "policy.conf"])
        return server

    def start_pulseaudio(self) -> subprocess.Popen[bytes]:
        socket = self.folder / "audio"
        socket.unlink(missing_ok=True)
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        sink = f"module-null-sink sink_name=game rate={song.RATE} norewinds=1"
        protocol = f"module-native-protocol-unix socket={socket}"
        server = self.spawn([*command, "-L", sink, "-L", protocol])
        wait_for("the audio server", socket.exists)
        return server

    def play(
        self, seconds: float, fps: int, more_settings: str = "", more_flags: str = ""
    ) -> list[int]:
        """Starts live play of a song that lasts a little over `seconds`, and waits for its first
        note. Returns the times of the song's clicks."""
        clicks_ms = song.uneven_times(song.FIRST_NOTE_MS, song.FIRST_NOTE_MS + int(seconds * 1000))
        song.write_clicks(self.folder / "song.wav", song.LEFT, clicks_ms)
        chart = self.chart = song.write_chart(self.folder, [*clicks_ms, clicks_ms[-1] + 1000])
        if self.options.scenery:
            shutil.copytree(self.options.scenery, self.folder, dirs_exist_ok=True)
            events = (self.folder / "events.txt").read_text()
            chart.write_text(f"{chart.read_text()}[Events]\n{events}")
        settings = f"version = 1\n[audio]\nbuffer_frames = {self.options.buffer_frames}\n"
        (self.folder / "settings.toml").write_text(settings + more_settings)
        flags = f"--json --mods NF --size {WINDOW_SIZE} --fps {fps} {more_flags}".split()
        self.open_game(["play", str(chart), *flags])
        self.wait_for_title("Playing")
        time.sleep(song.FIRST_NOTE_MS / 1000)
        return clicks_ms

    def open_game(self, arguments: list[str]) -> None:
        """Starts the game, and gives its window the focus."""
        self.game = self.spawn([str(self.options.binary), *arguments])

        def find_window() -> str:
            self.window = self.xdotool("search", "--onlyvisible", "--name", "Velodon")
            return self.window

        wait_for("the window", find_window)
        self.xdotool("windowfocus", "--sync", self.window)

    def wait_for_title(self, text: str) -> None:
        try:
            wait_for(f"the title {text}", lambda: text in self.title())
        except TimeoutError as error:
            error.add_note(f"the title is {self.title()}")
            raise

    def title(self) -> str:
        return self.xdotool("getwindowname", self.window)

    def finish(self, seconds: float = 0) -> tuple[Any, Log]:
        """Waits for the play's end, and returns its result and its log."""
        output, _ = self.game.communicate(timeout=seconds + PATIENCE_SECONDS)
        if self.game.returncode != 0:
            raise RuntimeError((self.folder / f"{self.options.binary.name}.errors").read_text())
        return json.loads(output), Log(self.folder / "log.csv")
