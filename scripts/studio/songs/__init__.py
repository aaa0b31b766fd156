"""The bundled songs, one score a file."""

from . import goldfish_swing, lantern_run, tutorial

SONGS = (lantern_run.SONG, goldfish_swing.SONG, tutorial.SONG)
