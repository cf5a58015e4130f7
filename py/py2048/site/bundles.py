"""Packing the page's Python into a few JSON files, by when it is needed."""

import ast
import functools
import json
from collections.abc import Iterator

from py2048.site import data, kernels
from py2048.site.trimming import trimmed_python

_FIRST_SCREEN = ["ui/app.py"]
# Every file in jobs/ is the light worker's, except those whose names start with one of these.
_PYODIDE_JOBS = ("py2048/jobs/lab", "py2048/jobs/practice.py")
# These need the command line, llvmlite, Gymnasium or NumPy, which Pyodide lacks here.
_NOT_FOR_PYODIDE = (
    "py2048/cli/",
    "py2048/processes.py",
    "py2048/bots/perfect.py",
    "py2048/perfect_play/library.py",
    "py2048/site/",
    "py2048/solver/practice/confirming.py",
    "py2048/solver/practice/program.py",
    "py2048/solver/practice/shrinking.py",
    "py2048/envs/",
    "py2048/compilers/machine_code/",
    "py2048/kernels/machine_code.py",
    "py2048/simulation/running/",
    "py2048/simulation/comparing/",
    "py2048/coaching/calibrating/",
    "py2048/ntuple/learning.py",
    "py2048/ntuple/training.py",
    "py2048/ntuple/endgame/learning.py",
    "py2048/ntuple/endgame/training.py",
)
# Pyodide imports these kernels and never runs them. Their tables would take up real memory there.
_UNUSED_KERNELS = ("py2048/solver/kernel.py", "py2048/perfect_play/kernel.py")
_OURS = ("py2048", "ui")
# These import a module by its name, which is then another bundle's or the library's business.
_MAY_IMPORT_BY_NAME = ("py2048/__init__.py", "py2048/jobs/running.py", "ui/parts.py")


class BuildError(Exception):
    """The sources cannot be made into a release that works."""


def pack(python: dict[str, bytes], release: str) -> Iterator[tuple[str, bytes]]:
    """Site files, given the files under py/.

    One bundle holds the first screen, one the light worker, one the package for Pyodide, and one
    each folder of ui/, with what it imports. The workers' bundles come with data files.
    """
    start = _with_imports(_FIRST_SCREEN, python)
    bundles = {"start": start}
    later = [name for name in python if name.startswith("ui/") and name not in start]
    for folder in sorted({_folder(name) for name in later} - {"ui"}):
        inside = [name for name in later if _folder(name) == folder]
        bundles[folder] = _with_imports(inside, python) - start
    for bundle, names in bundles.items():
        texts = {name: _for_micropython(name, python[name]) for name in names}
        if bundle == "start":
            texts = {name: trimmed_python(text) for name, text in texts.items()}
        yield f"py/{bundle}.json", _bundle(texts, release)
    for bundle, (texts, files) in {"light": _light(python), "py2048": _pyodide(python)}.items():
        first_lines = {name: data.first_line(content) for name, content in files.items()}
        yield f"py/{bundle}.json", _bundle(texts, release, data=first_lines)
        for name, content in files.items():
            yield data.path_of(name), data.published(content)


def _light(python: dict[str, bytes]) -> tuple[dict[str, str], dict[str, bytes]]:
    """The light worker's Python, with stand-ins for its kernels, and its data files."""
    jobs = [n for n in python if n.startswith("py2048/jobs/") and not n.startswith(_PYODIDE_JOBS)]
    emptied = {name: b"" for name, source in python.items() if kernels.is_kernel(source)}
    used = sorted(_with_imports(jobs, python | emptied) & set(emptied))
    python = python | {path: kernels.stand_in(path) for path in used}
    texts = {name: _for_micropython(name, python[name]) for name in _with_imports(jobs, python)}
    files = {name: content for path in used for name, content in kernels.data_files(path).items()}
    return texts, files


def _pyodide(python: dict[str, bytes]) -> tuple[dict[str, str], dict[str, bytes]]:
    """All of the package that a bot in the Lab could use: its Python, and its data files."""
    python = python | {path: kernels.stand_in(path) for path in _UNUSED_KERNELS}
    names = [n for n in python if n.startswith("py2048/") and not n.startswith(_NOT_FOR_PYODIDE)]
    texts = {name: python[name].decode() for name in names if name.endswith(".py")}
    others = [name for name in names if not name.endswith((".py", ".typed"))]
    return texts, {name.rpartition("/")[2]: python[name] for name in others}


def _bundle(texts: dict[str, str], release: str, **more: object) -> bytes:
    files = dict(sorted(texts.items()))
    content = {"release": release, "folders": sorted(set(map(_folder, files))), "files": files}
    return json.dumps(content | more, ensure_ascii=False).encode()


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


def _with_imports(names: list[str], python: dict[str, bytes]) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name in found:
            continue
        found.add(name)
        for module, member in _imports(name, python[name]) if name.endswith(".py") else ():
            if not _files_of(module, python):
                raise BuildError(f"{name} imports {module}, which does not exist")
            parts = f"{module}.{member}".split(".")
            for end in range(len(parts)):
                waiting += _files_of(".".join(parts[: end + 1]), python)
    return found


def _files_of(module: str, python: dict[str, bytes]) -> list[str]:
    path = module.replace(".", "/")
    return [name for name in (f"{path}.py", f"{path}/__init__.py") if name in python]


@functools.lru_cache(maxsize=512)
def _imports(name: str, source: bytes) -> tuple[tuple[str, str], ...]:
    """Each of our modules that a file imports when it runs, with any name that it takes from it."""
    found = []
    for node in ast.walk(ast.parse(_for_micropython(name, source))):
        if isinstance(node, ast.Import):
            found += [(alias.name, "") for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level:
            raise BuildError(f"{name}, line {node.lineno}: a relative import cannot be bundled")
        elif isinstance(node, ast.ImportFrom):
            found += [(node.module or "", alias.name) for alias in node.names]
        elif isinstance(node, ast.Call) and name not in _MAY_IMPORT_BY_NAME:
            called = ast.unparse(node.func)
            if called.endswith(("__import__", "import_module")):
                raise BuildError(f"{name}, line {node.lineno}: an import by name cannot be bundled")
    return tuple(each for each in found if each[0].partition(".")[0] in _OURS)


@functools.lru_cache(maxsize=512)
def _for_micropython(name: str, source: bytes) -> str:
    """The file without its docstrings and what only a type checker reads. Lines keep their numbers.

    MicroPython would spend time before the first key on parsing those.
    """
    if not name.endswith(".py"):
        return source.decode()
    try:
        module = ast.parse(source)
    except SyntaxError as error:
        raise BuildError(f"{name}, line {error.lineno}: {error.msg}") from None
    lines = source.decode().split("\n")
    for node in reversed(list(ast.walk(module))):  # Inner blocks come first.
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            first, last = node.body[0], node.body[-1]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            if ast.get_docstring(node) is None:
                continue
            first = last = node.body[0]
        else:
            continue
        for number in range(first.lineno - 1, last.end_lineno or 0):
            lines[number] = ""
        lines[first.lineno - 1] = " " * first.col_offset + "pass"
    return "\n".join(lines)
