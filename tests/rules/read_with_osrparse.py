"""Prints, as JSON, what osrparse reads in the replay named on the command line."""

import json
import sys
from itertools import accumulate

from osrparse import Replay  # type: ignore[import-untyped]


def main(path: str) -> None:
    replay = Replay.from_path(path)
    times = accumulate(event.time_delta for event in replay.replay_data)
    keys = (int(event.keys) for event in replay.replay_data)
    json.dump(
        {
            "mode": replay.mode.value,
            "md5": replay.beatmap_hash,
            "player": replay.username,
            "counts": [replay.count_300, replay.count_100, replay.count_miss],
            "max_combo": replay.max_combo,
            "score": replay.score,
            "mods": int(replay.mods),
            "unix_seconds": int(replay.timestamp.timestamp()),
            "life_points": len(replay.life_bar_graph or []),
            "frames": list(zip(times, keys, strict=True)),
        },
        sys.stdout,
    )


if __name__ == "__main__":
    main(sys.argv[1])
