"""Packing the page's Python into a few JSON files, by when it is needed."""

import ast
import functools
import json
from collections.abc import Iterator

_FIRST_SCREEN = "ui/app.py"
_NOT_FOR_WORKERS = ("py2048/cli/", "py2048/site/")


def pack(python: dict[str, bytes], release: str) -> Iterator[tuple[str, bytes]]:
    """Site files, given the files under py/.

    One bundle holds the first screen, one the package for the workers, and one each other folder
    of ui/, with what it imports. The package's data files go as they are, to be fetched on demand.
    """
    start = _with_imports([_FIRST_SCREEN], python)
    package = [n for n in python if n.startswith("py2048/") and not n.startswith(_NOT_FOR_WORKERS)]
    bundles = {"start": start, "py2048": {name for name in package if name.endswith(".py")}}
    later = [name for name in python if name.startswith("ui/") and name not in start]
    for folder in sorted({_folder(name) for name in later} - {"ui"}):
        inside = [name for name in later if _folder(name) == folder]
        bundles[folder] = _with_imports(inside, python) - start
    for bundle, names in bundles.items():
        content = {
            "release": release,
            "folders": sorted({_folder(name) for name in names}),
            "files": {name: python[name].decode() for name in sorted(names)},
        }
        yield f"py/{bundle}.json", json.dumps(content, ensure_ascii=False).encode()
    for name in package:
        if not name.endswith((".py", ".typed")):
            yield f"py/{name}", python[name]


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


def _with_imports(names: list[str], python: dict[str, bytes]) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name in python and name not in found:
            found.add(name)
            waiting += _imported(python[name]) if name.endswith(".py") else ()
    return found


@functools.lru_cache(maxsize=256)
def _imported(source: bytes) -> tuple[str, ...]:
    """The files that a module's `from` imports could mean."""
    try:
        module = ast.parse(source)
    except SyntaxError:
        return ()  # the page will report it
    paths = []
    running = [top for top in module.body if not isinstance(top, ast.If)]  # not `if TYPE_CHECKING`
    for node in (node for top in running for node in ast.walk(top)):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                parts = f"{node.module}.{alias.name}".split(".")
                paths += ["/".join(parts[: end + 1]) for end in range(len(parts))]
    return tuple(path + ending for path in paths for ending in (".py", "/__init__.py"))
