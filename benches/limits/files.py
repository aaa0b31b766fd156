"""What the groups of cases share."""

import os
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Case:
    name: str
    arguments: list[str | Path]
    # Past a limit: what the message must say.
    cause: str | None = None


@dataclass
class Scratch:
    """A folder in which each case replaces the files of the one before."""

    folder: Path

    def file(self, name: str, content: bytes, length: int | None = None) -> Path:
        """Writes `content`, padded with zeros to `length`."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        os.truncate(path, length or len(content))
        return path

    def archive(self, entries: Iterable[tuple[str, bytes]]) -> Path:
        path = self.folder / "a.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in entries:
                archive.writestr(name, content)
        return path
