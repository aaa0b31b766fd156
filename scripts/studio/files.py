"""Saves sounds. The same sound always gives the same bytes."""

import io
import subprocess
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from .dsp import RATE, Sound

VORBIS_QUALITY = 2.5


def _wav_bytes(sound: Sound) -> bytes:
    if np.max(np.abs(sound)) > 1:
        raise ValueError("the sound would clip")
    buffer = io.BytesIO()
    wavfile.write(buffer, RATE, np.round(sound.T * 32767).astype(np.int16))
    return buffer.getvalue()


def save(path: Path, sound: Sound) -> None:
    """As 16-bit WAV or as Ogg Vorbis, by the name's ending."""
    if path.suffix == ".wav":
        path.write_bytes(_wav_bytes(sound))
    else:
        options = ["--quiet", "--serial=1", f"--quality={VORBIS_QUALITY}", f"--output={path}"]
        subprocess.run(["oggenc", *options, "-"], input=_wav_bytes(sound), check=True)
