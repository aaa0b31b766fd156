"""Three games play a match in a room, each with its own X server and audio server."""

import itertools
import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from urllib.parse import urlsplit

import song
from checks import Figure
from relay import LOOPBACK, Relay
from rig import Log, Options, Rig, wait_for
from x11 import now_ms

NAMES = ("Ann", "Bea", "Cy")
DELAY_MS, JITTER_MS, CUT_SECONDS = 150, 50, 5
COUNTDOWN_SECONDS = 4
READ_CLIPBOARD = "import tkinter; t = tkinter.Tk(); t.withdraw(); print(t.clipboard_get())"
SETTINGS = """version = 1
player = "{name}"
first_run_done = true
[play]
mods = "NF"
[audio]
buffer_frames = {buffer}
[video]
width = 64
height = 36
frame_cap = 30
[library]
folders = [{folders}]
[rooms]
address = "{address}"
"""


class Machine:
    """One player's game."""

    def __init__(self, rig: Rig, name: str) -> None:
        self.rig = rig
        self.name = name
        self.display = rig.start_display()
        _, self.recorder = rig.start_audio()
        self.songs = rig.folder / "songs"
        self.songs.mkdir()
        settings = SETTINGS.format(
            name=name,
            buffer=rig.options.buffer_frames,
            folders=json.dumps(str(self.songs)),
            address=LOOPBACK,
        )
        (rig.folder / "settings.toml").write_text(settings)

    def press(self, title: str, *keys: str) -> None:
        """Presses the keys once the title is shown."""
        self.rig.wait_for_title(title)
        self.rig.xdotool("key", "--delay", "100", *keys)

    def tab_to(self, label: str) -> None:
        def has_focus() -> bool:
            before = self.rig.title()
            if before.endswith(label):
                return True
            self.rig.xdotool("key", "Tab")
            wait_for("the focus to move", lambda: self.rig.title() != before)
            return False

        wait_for(label, has_focus)

    def host(self) -> str:
        """Opens a room, picks the song, and returns the link."""
        self.rig.open_game([])
        self.rig.wait_for_title("Home: Taiko")
        self.tab_to("Rooms")
        self.press("Home: Rooms", "Return")
        self.press("Host a room", "Return")
        self.press("Pick a song", "F2", "Return")

        def link() -> str:
            return self.rig.run(sys.executable, "-c", READ_CLIPBOARD)

        wait_for("the link", link)
        self.press("Pick a song", "Return")
        self.press("Song select", *"click")
        self.press("Song select: Clicks", "Return")
        return link()

    def own_scores(self) -> list[int]:
        listed = self.rig.run(str(self.rig.options.binary), "scores", "list", "--json")
        return [play["score"] for play in json.loads(listed)]


def start_round(machines: list[Machine]) -> float:
    """Returns when the host pressed Start."""
    for machine in machines:
        machine.press("ready: Ready", "Return")
    machines[0].rig.wait_for_title(f"{len(machines)} of {len(machines)} ready: Start")
    started_ms = now_ms()
    machines[0].rig.xdotool("key", "Return")
    return started_ms


def drum(machines: list[Machine], zero_ms: float, notes_ms: list[int], relay: Relay) -> None:
    """Each player misses more notes than the one before. The relay is cut after the first few."""
    chance = random.Random(1)
    for number, note_ms in enumerate(notes_ms):
        time.sleep(max(zero_ms + note_ms - now_ms(), 0) / 1000)
        if number == 3:
            relay.cut(CUT_SECONDS)
        drummers = [one for lane, one in enumerate(machines) if chance.random() > 0.15 * lane]
        for down in (True, False):
            for machine in drummers:
                machine.display.key("f", down)
            time.sleep(0.02)


def results(machines: list[Machine]) -> list[str]:
    """The title names every player's place and score."""
    for machine in machines:
        machine.rig.wait_for_title("Room results")
    return [machine.rig.title() for machine in machines]


def room(options: Options) -> Iterator[Figure]:
    """One round on quiet links, and one with delay, jitter and a cut."""
    first_ms = song.FIRST_NOTE_MS
    clicks_ms = song.uneven_times(first_ms, first_ms + int((options.seconds or 15) * 1000))
    with ExitStack() as stack:
        machines = [Machine(stack.enter_context(Rig(options)), name) for name in NAMES]
        host, *guests = machines
        song.write_clicks(host.songs / "song.wav", song.LEFT, clicks_ms)
        song.write_chart(host.songs, clicks_ms)
        link = urlsplit(host.host())
        relays = [Relay(link.port or 0, 0, 0) for _ in guests]
        for guest, relay in zip(guests, relays, strict=True):
            stack.callback(relay.close)
            guest.rig.open_game([link._replace(netloc=f"{LOOPBACK}:{relay.port}").geturl()])
            guest.press("Get the song", "Return")

        quiet_ms = start_round(machines) + COUNTDOWN_SECONDS * 1000
        shown = [results(machines)]
        logs = [Log(machine.rig.folder / "log.csv") for machine in machines]
        for relay in relays:
            relay.delay_ms, relay.jitter_ms = DELAY_MS, JITTER_MS
        for machine in machines:
            machine.press("Room results", "Return")
        poor_ms = start_round(machines) + COUNTDOWN_SECONDS * 1000
        drum(machines, poor_ms, clicks_ms, relays[0])
        shown.append(results(machines))
        print(f"  {shown[-1][0]}")
        differing = sum(
            f"{machine.name} {max(machine.own_scores()):,}" not in shown[-1][0]
            for machine in machines
        )
        recordings = [machine.recorder.clicks_ms(song.LEFT) for machine in machines]

    def heard(clicks: list[float], zero_ms: float) -> list[float]:
        """Only the first few, since the audio servers' clocks drift."""
        return [at for at in clicks if at > zero_ms + first_ms - 150][:5]

    pairs = itertools.combinations([heard(clicks, quiet_ms) for clicks in recordings], 2)
    gaps = [statistics.median(a - b for a, b in zip(*pair, strict=True)) for pair in pairs]
    yield Figure("quiet link: songs start apart, the most", max(map(abs, gaps)), "ms", 10)
    clocks = [log.clock_at(quiet_ms + 500) for log in logs]
    yield Figure("quiet link: the games' own clocks apart", max(clocks) - min(clocks), "ms")
    yield Figure("quiet link: underruns", sum(log.column("underruns")[-1] for log in logs), "")
    yield Figure("poor link: times that the cut player came back", relays[0].connections - 1, "")
    yield Figure("games that show other results", sum(len(set(one)) - 1 for one in shown), "", 0)
    yield Figure("results that differ from the player's own", differing, "", 0)
