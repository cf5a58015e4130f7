"""`py2048 export` writes the static site to a folder.

A file is replaced or removed only if its hash shows that an export wrote it. The hashes go into a
record before any file does, and files arrive whole, so an interrupted export blocks nothing.
"""

import argparse
import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from py2048.cli.errors import CommandError
from py2048.site import release

RECORD = ".py2048-export.json"
_UNFINISHED = ".py2048-export.part"

Hashes = dict[str, list[str]]  # For each file, the hashes of what an export may have left in it.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder, or a past export")
    parser.add_argument(
        "--site",
        metavar="URL",
        help="where the site will be published, so that link previews can show its image",
    )


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    try:
        files = release.build(address=_folder_address(args.site)) if args.site else release.build()
        _export(folder, files)
    except OSError as error:
        raise CommandError(f"cannot write the site to {folder}: {error}") from None
    print(f"Wrote {len(files)} files to {folder}", file=sys.stderr)
    return 0


def _folder_address(site: str) -> str:
    """Return the address of the site's folder, which ends in a slash."""
    match = re.fullmatch(
        r"(?i)(https?://[^/?#\s]+[^?#\s]*?)(/index\.html)?/*([?#].*)?", site.strip()
    )
    if match is None:
        raise CommandError(
            f"--site must be an address such as https://example.org/2048/, not {site}"
        )
    return match[1] + "/"


def _export(folder: Path, files: dict[str, bytes]) -> None:
    earlier = _earlier_hashes(folder)
    changed = [name for name in files if _content(folder / name) != files[name]]
    for name in changed:
        if not _may_write(folder / name, files[name], earlier.get(name)):
            raise CommandError(
                f"{folder / name} exists and is not from an earlier export, or was changed since; "
                "move it, or choose another folder"
            )
    hashes = {name: [release.integrity(content)] for name, content in files.items()}
    both = {name: earlier.get(name, []) + hashes.get(name, []) for name in earlier | hashes}
    _write(folder, RECORD, json.dumps({"py2048": both}).encode())
    # The manifest goes last, since it tells open pages that the other files are there.
    for name in sorted(changed, key=lambda name: name == release.MANIFEST):
        _write(folder, name, files[name])
    for name in earlier.keys() - files.keys():
        _remove(folder, name, earlier[name])
    _write(folder, RECORD, json.dumps({"py2048": hashes}).encode())


def _may_write(path: Path, content: bytes, earlier: list[str] | None) -> bool:
    """Say whether the path is free, or holds what an earlier export wrote or began to write."""
    if path.is_symlink():
        return False
    if not path.exists():
        return True
    if earlier is None or not path.is_file():
        return False
    return content.startswith(path.read_bytes()) or _is_ours(path, earlier)


def _remove(folder: Path, name: str, earlier: list[str]) -> None:
    """Remove a file if an earlier export wrote it, and any folders that this leaves empty."""
    path = folder / name
    if path.resolve() == folder.resolve() / name and _is_ours(path, earlier):
        path.unlink()
        with suppress(OSError):  # A folder that still has files stays.
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def _earlier_hashes(folder: Path) -> Hashes:
    match _json(folder / RECORD):
        case {"py2048": dict(hashes)} if all(isinstance(each, list) for each in hashes.values()):
            return {name: known for name, known in hashes.items() if not Path(name).is_absolute()}
    return {}


def _json(path: Path) -> Any:
    with suppress(ValueError):
        return json.loads(_content(path) or b"")


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _is_ours(path: Path, hashes: list[str]) -> bool:
    return path.is_file() and release.integrity(path.read_bytes()) in hashes


def _write(folder: Path, name: str, content: bytes) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / _UNFINISHED).write_bytes(content)
    (folder / _UNFINISHED).replace(folder / name)
