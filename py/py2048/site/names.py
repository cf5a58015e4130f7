"""Checking the names of intents and jobs, which the page would look up only when they are used."""

import ast
import functools
import re
from collections.abc import Iterator

_IN_MARKUP = re.compile(r'data-do="([\w.]+)[ "]')
_DOTTED = re.compile(r"(\w+\.\w+)(?: .*)?")
_TAKE_A_NAME = ("do", "run", "ask")  # The first argument of these methods is an intent or a job.


def unknown_names(page: bytes, python: dict[str, bytes]) -> Iterator[str]:
    """Describe each intent or job that index.html or a file under ui/ names, but none defines."""
    intents = _intents(python)
    known = intents | _jobs(python)
    owners = {name.partition(".")[0] for name in known if "." in name}
    files = {name: source for name, source in python.items() if name.startswith("ui/")}
    for file, source in (files | {"index.html": page}).items():
        for name in _IN_MARKUP.findall(source.decode()):
            if name not in intents:
                yield f"{file} names the intent {name}, which does not exist"
        for name, is_passed in _texts(source) if file.endswith(".py") else ():
            if name not in known and (is_passed or name.partition(".")[0] in owners):
                yield f"{file} names the intent or job {name}, which does not exist"


def _intents(python: dict[str, bytes]) -> set[str]:
    """The keys of the table in `App.do`, and the members of the class that each part creates."""
    app = _nodes(python["ui/app.py"])
    keys = [key for node in app if isinstance(node, ast.Dict) for key in node.keys]
    intents = {str(key.value) for key in keys if isinstance(key, ast.Constant)}
    for file, source in python.items():
        if part := re.fullmatch(r"ui/(\w+)/__init__\.py", file):
            imports = re.findall(rf"from ui\.{part[1]}\.(\w+) import (\w+)", source.decode())
            for module, class_name in imports:
                members = _members(python[f"ui/{part[1]}/{module}.py"], class_name)
                intents |= {f"{part[1]}.{name}" for name in members}
    return intents


def _members(source: bytes, class_name: str) -> Iterator[str]:
    """The methods of a class, and the attributes that it assigns."""
    for node in _nodes(source):
        if isinstance(node, ast.ClassDef) and node.name == class_name:
            yield from (each.name for each in node.body if isinstance(each, ast.FunctionDef))
            for each in ast.walk(node):
                if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store):
                    yield each.attr


def _jobs(python: dict[str, bytes]) -> set[str]:
    jobs = set()
    for file, source in python.items():
        if module := re.fullmatch(r"py2048/jobs/(\w+)\.py", file):
            functions = [node for node in _nodes(source) if isinstance(node, ast.FunctionDef)]
            jobs |= {f"{module[1]}.{node.name}" for node in functions if node.col_offset == 0}
    return jobs


def _texts(source: bytes) -> Iterator[tuple[str, bool]]:
    """Each text that may be a name, and whether it is passed to a method that takes one."""
    for node in _nodes(source):
        match node:
            case ast.Call(ast.Attribute(attr=method), [ast.Constant(str(name)), *_]):
                if method in _TAKE_A_NAME:
                    yield name, True
            case ast.Constant(str(text)):
                if dotted := _DOTTED.fullmatch(text):
                    yield dotted[1], False


@functools.lru_cache(maxsize=512)
def _nodes(source: bytes) -> list[ast.AST]:
    return list(ast.walk(ast.parse(source)))
