"""`py2048 export`: the static site, written to a folder."""

import argparse
import json
import sys
from pathlib import Path

from py2048.cli.errors import CommandError
from py2048.site import release


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder, or a past export")


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    try:
        files = release.build()
        _make_room(folder, files)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise CommandError(f"cannot write the site to {folder}: {error}") from None
    print(f"Wrote {len(files)} files to {folder}", file=sys.stderr)
    return 0


def _make_room(folder: Path, files: dict[str, bytes]) -> None:
    """Remove what an earlier export left and this one lacks. Never overwrite anything else."""
    try:
        earlier = set(json.loads((folder / release.MANIFEST).read_bytes())["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        for name, content in files.items():
            if (folder / name).exists() and (folder / name).read_bytes() != content:
                raise CommandError(
                    f"{folder / name} exists and is not from an earlier export; "
                    "choose another folder"
                ) from None
        return
    for path in folder.rglob("*"):
        if path.relative_to(folder).as_posix() in earlier - set(files):
            path.unlink()
