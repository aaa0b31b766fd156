"""Writes the notices for other people's work that a build of Velodon contains.

    python3 scripts/packaging/licences.py TARGET FOLDER

Licence files are gathered from every depth of each crate, since that is where those of the font,
the pad database and the C and C++ sources lie.
"""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

NOTICE_NAME = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_COMPILED = {"tests", "examples", "benches"}
# These ask for no notice beside a compiled program.
NEED_NO_TEXT = {"0BSD", "BSL-1.0", "CC0-1.0", "MIT-0", "Unlicense"}
RULE = "=" * 100
INTRODUCTION = """\
Velodon contains the Rust crates below. The source of each, unchanged, is at
https://crates.io/crates/NAME/VERSION. Their licence files follow the list.

With them come the Noto Sans font (notosans), Signalsmith Stretch (ssstretch), parts of BoringSSL
(ring), Zstandard (zstd-sys), SDL's database of game controllers (gilrs) and SQLite
(libsqlite3-sys), which is in the public domain.
"""


@dataclass(frozen=True)
class Crate:
    """One version of a dependency."""

    title: str
    licence: str
    credit: str
    folder: Path


def output(*command: str) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def linked_crates(target: str) -> list[Crate]:
    """The dependencies that end up in the program. Only `cargo tree` follows features exactly."""
    options = ["--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}"]
    tree = output("cargo", "tree", "--locked", *options)
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = output(
        "cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}"
    )
    crates = (
        Crate(
            title=f"{package['name']} v{package['version']}",
            licence=package["license"] or "see its files",
            credit=", ".join(package["authors"]) or package["repository"] or "",
            folder=Path(package["manifest_path"]).parent,
        )
        for package in json.loads(metadata)["packages"]
    )
    return sorted((crate for crate in crates if crate.title in linked), key=lambda c: c.title)


def is_notice(path: Path) -> bool:
    is_named_so = any(NOTICE_NAME.match(part) for part in path.parts)
    return is_named_so and path.suffix != ".rs" and NOT_COMPILED.isdisjoint(path.parts)


def notices(crate: Crate, standard_texts: Path) -> dict[str, Path]:
    """A crate's licence files by name, or the standard text of a licence that it only names."""
    files = (path.relative_to(crate.folder) for path in crate.folder.rglob("*") if path.is_file())
    found = {path.as_posix(): crate.folder / path for path in sorted(files) if is_notice(path)}
    if any("/" not in name or name.startswith("LICENSES/") for name in found):
        return found
    for name in re.split(r" OR |/", crate.licence):
        if name in NEED_NO_TEXT:
            return found
        if (text := standard_texts / f"{name}.txt").is_file():
            return {f"the standard text of {name}": text, **found}
    sys.exit(f"licences: {crate.title} has no text for its licence ({crate.licence})")


def report(crates: list[Crate], standard_texts: Path) -> str:
    """The list of crates, and then each distinct text once, under the names of its users."""
    users: defaultdict[str, list[str]] = defaultdict(list)
    for crate in crates:
        for name, path in notices(crate, standard_texts).items():
            text = path.read_text(encoding="utf-8", errors="replace").strip("\n")
            users[text].append(f"{crate.title}: {name}")
    listing = "\n".join(f"{crate.title} ({crate.licence}) {crate.credit}" for crate in crates)
    texts = ("\n".join([RULE, *names, RULE, "", text]) for text, names in users.items())
    return "\n\n".join([INTRODUCTION, listing, *texts]) + "\n"


def main(target: str, folder: Path) -> None:
    rust = Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust"
    text = report(linked_crates(target), rust / "licenses")
    (folder / "crates.txt").write_text(text, encoding="utf-8")
    shutil.copyfile(rust / "COPYRIGHT-library.html", folder / "rust-standard-library.html")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
