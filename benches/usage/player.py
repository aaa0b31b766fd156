"""The game on a private desktop, steered by real keys and followed by its window's title."""

import ctypes
import json
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from rig import PATIENCE_SECONDS, Options, Rig, wait_for

POLL_SECONDS = 0.002
# The largest, which costs the least.
BUFFER_FRAMES = 2048
# A window may close while it is asked for its title.
IGNORE_ERROR = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: 0)


class Player(Rig):
    """Everything that it starts ends with its `with` block."""

    def __init__(self, binary: Path) -> None:
        super().__init__(Options(binary, None, BUFFER_FRAMES))
        del self.environment["VELODON_TIMING_LOG"]
        self.settings = self.folder / "settings.toml"

    def open_desktop(self, size: str) -> None:
        self.display = self.start_display(size)
        self.display.xlib.XSetErrorHandler(IGNORE_ERROR)
        self.start_audio()[1].stop()

    def configure(self, **sections: Mapping[str, object]) -> None:
        """Writes the settings of a player who is past the first run."""
        lines = ["version = 1", "first_run_done = true"]
        for name, values in {"audio": {"buffer_frames": BUFFER_FRAMES}, **sections}.items():
            lines += [f"[{name}]", *(f"{key} = {json.dumps(values[key])}" for key in values)]
        self.settings.write_text("\n".join(lines))

    def command(self, *arguments: str | Path) -> None:
        """Runs one of the game's commands, which must succeed."""
        command = [self.options.binary, *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{command}: {done.stderr.decode()}")

    def launch(self, text: str, *arguments: str | Path) -> float:
        """Starts the game, with the focus. Returns the seconds until its title has `text`."""
        start = time.monotonic()
        self.game = self.spawn([str(part) for part in (self.options.binary, *arguments)])
        self.go("", text)
        seconds = time.monotonic() - start
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "Velodon", "windowfocus")
        return seconds

    def end(self) -> None:
        self.game.kill()
        self.game.wait()
        wait_for("the window to close", lambda: not self.top_windows())

    def check_running(self) -> None:
        if self.game.poll() is not None:
            errors = self.folder / f"{self.options.binary.name}.errors"
            raise RuntimeError(f"the game ended: {errors.read_text()}")

    def hold(self, key: str, down: bool) -> None:
        """Presses or releases the key with this X name."""
        self.display.key(chr(self.display.xlib.XStringToKeysym(key.encode())), down)

    def press(self, keys: str) -> None:
        """Presses keys or chords that are parted by spaces, such as `Down Control_L+Return`."""
        for chord in keys.split():
            for down in (True, False):
                for key in chord.split("+")[:: 1 if down else -1]:
                    self.hold(key, down)

    def top_windows(self) -> list[int]:
        xlib, handle = self.display.xlib, self.display.handle
        root = ctypes.c_ulong(xlib.XDefaultRootWindow(handle))
        unused, count = ctypes.byref(ctypes.c_ulong()), ctypes.c_uint()
        children = ctypes.POINTER(ctypes.c_ulong)()
        xlib.XQueryTree(handle, root, unused, unused, ctypes.byref(children), ctypes.byref(count))
        windows = [children[index] for index in range(count.value)]
        xlib.XFree(children)
        return windows

    def title(self) -> str:
        xlib, handle = self.display.xlib, self.display.handle
        title, name = b"", ctypes.c_char_p()
        for window in self.top_windows():
            xlib.XFetchName(handle, ctypes.c_ulong(window), ctypes.byref(name))
            title += name.value or b""
            xlib.XFree(name)
        return title.decode(errors="replace")

    def go(self, keys: str, text: str, poll_seconds: float = POLL_SECONDS) -> float:
        """Presses `keys`, and returns the seconds until the title has `text`."""
        start = time.monotonic()
        self.press(keys)
        while text not in (title := self.title()):
            self.check_running()
            if time.monotonic() - start > PATIENCE_SECONDS:
                raise TimeoutError(f"{keys!r} led to {title!r}, not to {text!r}")
            time.sleep(poll_seconds)
        return time.monotonic() - start
