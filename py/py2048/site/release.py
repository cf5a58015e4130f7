"""A release: every file of the site, by path. `serve` and `export` both publish exactly this.

Each request delays the first key, so Python is packed into bundles, and the stylesheets and
pyscript.toml go into the page. `?v=dev` in an address becomes the release's id, and release.json
lists every file for the service worker, and the groups that it keeps only on request.
"""

import base64
import functools
import hashlib
import html
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from py2048.site import bundles, names
from py2048.site.bundles import BuildError
from py2048.site.trimming import trimmed_css

PACKAGE = Path(__file__).parents[1]
_IN_WHEEL = PACKAGE / "site" / "sources"
SOURCES = _IN_WHEEL if _IN_WHEEL.is_dir() else PACKAGE.parents[1]

MANIFEST = "release.json"
VENDOR = "static/vendor/"
STAMP = b"?v=dev"

# The source of each file that is published singly. IIS refuses a file named .py, and other hosts
# may try to run it.
_SINGLE_FILES = {
    "index.html": "index.html",
    "manifest.json": "manifest.json",
    "py/main.txt": "py/main.py",
    "py/worker.txt": "py/worker.py",
}
_PREVIEW = b"static/preview.png"
_STAMPED = (".html", ".js", ".css", ".json")
_NEEDED_AT_START = re.compile(r"py/main\.txt|py/start\.json|.*/(core[-.]|error-|micropython\.).*")
_STYLESHEET = re.compile(rb'<link rel="stylesheet" href="(static/\w+\.css)\?v=dev">')
_OPTIONAL = {
    "coach": re.compile(r"py/data/(coach\.kernel|early\.table|endgame\.table)\.bin"),
    "lab": re.compile(
        r"py/(py2048|ui/lab|data/(coach\.table|endgame|calibration)).*"
        r"|static/(editor|vendor/pyodide|.*/(codemirror|index)).*"
    ),
}
_LIGHT_DARK = re.compile(rb"light-dark\((#\w+), (#\w+)\)")


def build(sources: Path = SOURCES, package: Path = PACKAGE, address: str = "") -> dict[str, bytes]:
    """The site's files. Built afresh on each call, so an edit shows on the next reload.

    `address` is where the site will be, ending in a slash. Link previews need it.
    """
    files = {name: _read(sources / source) for name, source in _SINGLE_FILES.items()}
    files.update(_as_js(name, content) for name, content in _tree(sources / "static", "static/"))
    if not any(name.startswith(VENDOR) for name in files):
        raise FileNotFoundError(f"{sources / VENDOR} is missing; install py2048 again to fill it")
    python = dict(_tree(package, "py2048/")) | dict(_tree(sources / "py" / "ui", "ui/"))
    files.update(bundles.pack(python, STAMP.decode()))
    for problem in names.unknown_names(files["index.html"], python):
        raise BuildError(problem)
    page = _STYLESHEET.sub(lambda link: _inlined(files.pop(link[1].decode())), files["index.html"])
    if page == files["index.html"] or b'rel="stylesheet"' in page:
        raise BuildError("index.html must link its stylesheets as static/NAME.css?v=dev")
    config = json.dumps(tomllib.loads(_read(sources / "pyscript.toml").decode()))
    page = _replaced(page, b'"pyscript.toml"', f'"{html.escape(config)}"'.encode())
    page = _replaced(page, _PREVIEW, html.escape(address).encode() + _PREVIEW)
    url = f'<meta property="og:url" content="{html.escape(address)}">' if address else ""
    page = _replaced(page, b"<!-- address -->", url.encode())
    files["index.html"] = _replaced(page, b"<!-- preloads -->", _preloads(files))

    release = hashlib.sha256(json.dumps(_hashes(files)).encode()).hexdigest()[:12]
    for name, content in files.items():
        if name.endswith(_STAMPED) and not name.startswith(VENDOR):
            files[name] = content.replace(STAMP, f"?v={release}".encode())
    optional = {group: _matching(pattern, files) for group, pattern in _OPTIONAL.items()}
    manifest = {"id": release, "files": _hashes(files), "optional": optional}
    files[MANIFEST] = json.dumps(manifest, indent=1).encode()
    files["service-worker.js"] = _read(sources / "service-worker.js")
    files[".nojekyll"] = b""  # This tells GitHub Pages to publish the files as they are.
    return files


def _as_js(name: str, content: bytes) -> tuple[str, bytes]:
    """Rename a runtime's .mjs file to .js. nginx does not serve .mjs files as JavaScript."""
    if name.endswith("/pyodide.mjs"):
        content = _replaced(content, b"pyodide.asm.mjs", b"pyodide.asm.js", name)
    return re.sub(r"\.mjs$", ".js", name), content


def _replaced(content: bytes, old: bytes, new: bytes, name: str = "index.html") -> bytes:
    if old not in content:
        raise BuildError(f"{name} lacks {old.decode()}")
    return content.replace(old, new)


def _matching(pattern: re.Pattern[str], files: dict[str, bytes]) -> list[str]:
    if found := sorted(filter(pattern.fullmatch, files)):
        return found
    raise BuildError(f"no file matches {pattern.pattern}")


def _inlined(stylesheet: bytes) -> bytes:
    """A stylesheet as an element of the page, with its addresses still pointing into static/."""
    return b"<style>\n" + trimmed_css(stylesheet).replace(b'url("', b'url("static/') + b"</style>"


def _preloads(files: dict[str, bytes]) -> bytes:
    """Ask for all that start-up needs at once; PyScript would discover it one step at a time."""
    links = []
    for name in _matching(_NEEDED_AT_START, files):
        address = name if name.startswith(VENDOR) else name + STAMP.decode()
        how = 'rel="modulepreload"' if name.endswith("js") else 'rel="preload" as="fetch"'
        links.append(f'<link {how} href="{address}" crossorigin>')
    return "\n".join(links).encode()


def _tree(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        within = path.relative_to(folder)
        hidden = any(part.startswith(".") or part == "__pycache__" for part in within.parts)
        if path.is_file() and not hidden and within.parts[:2] != ("site", "sources"):
            content = _stylesheet(path) if path.suffix == ".css" else _read(path)
            yield prefix + within.as_posix(), content


def _stylesheet(path: Path) -> bytes:
    """Read a stylesheet, and rewrite each `light-dark` as static/base.css describes."""
    rules = _LIGHT_DARK.sub(rb"var(--light, \1) var(--dark, \2)", _read(path))
    if b"light-dark(" in rules:
        raise BuildError(f"{path.name}: light-dark takes two hex colours")
    return rules


def _read(path: Path) -> bytes:
    status = path.stat()
    return _read_version(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=1024)
def _read_version(path: Path, modified: int, size: int) -> bytes:
    return path.read_bytes()


@functools.lru_cache(maxsize=1024)
def integrity(content: bytes) -> str:
    """The content's hash, as `fetch` takes it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _hashes(files: dict[str, bytes]) -> dict[str, str]:
    return {name: integrity(files[name]) for name in sorted(files)}
