"""Real key events into an X server, and the times at which a window is redrawn."""

import ctypes
import select
import time


def now_ms() -> float:
    """The clock that the game's timing log uses."""
    return time.time_ns() / 1e6


class Display:
    """A connection to an X server."""

    def __init__(self, name: str) -> None:
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xtest = ctypes.CDLL("libXtst.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.handle = ctypes.c_void_p(self.xlib.XOpenDisplay(name.encode()))
        if not self.handle:
            raise OSError(f"cannot open the display {name}")

    def close(self) -> None:
        self.xlib.XCloseDisplay(self.handle)

    def key(self, letter: str, down: bool) -> float:
        """Presses or releases a key, and returns when the event left this process."""
        code = self.xlib.XKeysymToKeycode(self.handle, ctypes.c_ulong(ord(letter))) & 0xFF
        self.xtest.XTestFakeKeyEvent(self.handle, code, down, ctypes.c_ulong(0))
        sent = now_ms()
        self.xlib.XFlush(self.handle)
        return sent

    def redraws(self, window: int, seconds: float) -> list[float]:
        """When the server said that `window` had new contents."""
        xdamage = ctypes.CDLL("libXdamage.so.1")
        report_every_rectangle = 0
        xdamage.XDamageCreate(self.handle, ctypes.c_ulong(window), report_every_rectangle)
        self.xlib.XFlush(self.handle)
        socket = self.xlib.XConnectionNumber(self.handle)
        event = (ctypes.c_long * 24)()
        times: list[float] = []
        end = now_ms() + seconds * 1000
        while now_ms() < end:
            select.select([socket], [], [], 1)
            woken = now_ms()
            while self.xlib.XPending(self.handle):
                self.xlib.XNextEvent(self.handle, event)
                times.append(woken)
        # The first event is the window as it already was.
        return times[1:]
