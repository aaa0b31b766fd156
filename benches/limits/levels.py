"""Maze levels, tilts and settings."""

import json
import math
from collections.abc import Iterator

from files import Case, Scratch


def level(walls: int, side: int | None = None) -> str:
    """Short walls, one to a cell, with a way between them."""
    side = side or math.isqrt(walls) + 2
    cells = ((1 + index % (side - 1), 1 + index // (side - 1)) for index in range(walls))
    lines = "".join(f"wall {x} {y % side} {x}.1 {y % side}\n" for x, y in cells)
    return f"level\nsize {side} {side}\nstart .5 .5\ngoal {side - 1}.5 {side - 1}.5\n{lines}"


def mokomaze(boxes: int) -> str:
    ball = {"radius": 10}
    sizes = {"window": {"width": 9000, "height": 9000}, "ball": ball, "hole": ball}
    box = {"x1": 1, "y1": 1, "x2": 2, "y2": 2}
    return json.dumps({"requirements": sizes, "levels": [{"boxes": [box] * boxes}]})


def cases(scratch: Scratch) -> Iterator[Case]:
    def check(name: str, text: str, cause: str | None = None) -> Case:
        header = "" if text.startswith("{") else "velodon maze 1\n"
        path = scratch.file("a.maze", (header + text).encode())
        return Case(name, ["maze", "check", path], cause)

    def simulate(name: str, rows: int, length: int = 0, cause: str | None = None) -> Case:
        tilts = scratch.file("tilts.csv", b"0.6,0.1\n" * rows, length)
        return Case(name, ["maze", "simulate", "--tilt", tilts], cause)

    for walls in (400, 4000, 40_000):
        yield check(f"{walls} walls", level(walls))
    for count in (10, 100, 1000):
        yield check(f"{count} levels", level(100) * count)
    for rows in (14_400, 144_000, 1_440_000):
        yield simulate(f"{rows} tilts", rows)
    yield check("walls", level(50_001, 204), "50000 shapes")
    yield check("walls, Mokomaze", mokomaze(200_000), "50000 walls")
    zigzags = level(0, 204) + ("wall" + " 1 1 2 1" * 128 + "\n") * 190
    yield check("walls in all", zigzags * 11, "all levels together")
    yield check("levels", level(0) * 1001, "1000 levels")
    yield check("a board's side", level(0, 205), "1024 ball radii")
    yield check("overlap", level(0, 204) + "wall 1 1 203 203\n" * 40, "overlap too much")
    yield check("no route, largest board", level(0, 204) + "wall 0 203 204 203", "no route")
    yield check("level file size", "#" * (9 << 20), "8 MB")
    yield simulate("tilt file size", 0, 65 << 20, "64 MB")
    scratch.file("settings.toml", b"a = " + b"[" * 1_000_000)
    yield Case("nesting in settings", ["library", "list"], "line 1")
    scratch.file("settings.toml", b"", 2 << 20)
    yield Case("settings size", ["library", "list"], "1 MB")
    scratch.file("settings.toml", b"")
