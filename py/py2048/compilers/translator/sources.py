"""Finding the syntax tree of a live function."""

import __future__

import ast
import functools
import linecache
import sys
import warnings
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from py2048.compilers.translator.errors import Unsupported

_Function = ast.FunctionDef | ast.Lambda
_PACKAGE = Path(__file__).parents[2]


class Definition(NamedTuple):
    body: list[ast.stmt]
    size: int  # This counts bytes of bytecode.
    returns_value: bool
    named: frozenset[str]  # These are the variables that `:=` sets.


@functools.lru_cache(maxsize=512)
def nested_definition(node: _Function, size: int = 0) -> Definition:
    if isinstance(node, ast.Lambda):
        body: list[ast.stmt] = [ast.copy_location(ast.Return(node.body), node.body)]
    else:
        body = node.body
    return Definition(body, size, any(map(_returns_value, body)), named_in(*body))


@functools.lru_cache(maxsize=2048)
def assigned_in(node: ast.AST) -> frozenset[str]:
    """Find the variables that a statement can set, other than with `:=`.

    Nested functions and comprehensions have variables of their own, which are left out.
    """
    if isinstance(node, ast.Name):
        return frozenset([node.id] if isinstance(node.ctx, ast.Store) else [])
    if isinstance(node, ast.FunctionDef):
        return frozenset([node.name])
    if isinstance(node, ast.expr) and not isinstance(node, ast.Tuple | ast.List | ast.Starred):
        return frozenset()
    return frozenset().union(*map(assigned_in, ast.iter_child_nodes(node)))


def named_in(*nodes: ast.AST) -> frozenset[str]:
    """Find the variables that `:=` sets in some code. A nested function has its own."""
    names, pending = set(), list(nodes)
    for node in pending:
        if isinstance(node, ast.NamedExpr):
            names.add(node.target.id)
        if not isinstance(node, _Function | ast.Name | ast.Constant):
            pending += ast.iter_child_nodes(node)
    return frozenset(names)


def definition(function: FunctionType) -> Definition:
    code = function.__code__
    return _find(code, source_text(code, function.__globals__))


def source_text(code: CodeType, names: dict[str, Any] | None = None) -> str:
    """Get the text of the file, notebook cell or `python -c` command that defined a function."""
    filename = code.co_filename
    text = "".join(linecache.getlines(filename, names))
    if not text and filename == "<string>" and sys.argv[:1] == ["-c"]:
        command = sys.orig_argv[-len(sys.argv)]
        return command if _holds(compile(command, filename, "exec"), code) else ""
    return text


def _holds(outer: CodeType, code: CodeType) -> bool:
    inner = [each for each in outer.co_consts if isinstance(each, CodeType)]
    return outer == code or any(_holds(each, code) for each in inner)


@functools.lru_cache(maxsize=512)
def _find(code: CodeType, text: str) -> Definition:
    found = [
        node
        for node in _functions_by_line(text).get(code.co_firstlineno, [])
        if getattr(node, "name", "<lambda>") == code.co_name
        and (isinstance(node, ast.FunctionDef) or _is_source_of(node, code))
    ]
    if len(found) != 1:
        raise Unsupported(f"the source of `{code.co_name}` cannot be found: put it in a file")
    if not _is_current(code, text):
        raise Unsupported(f"the source of `{code.co_name}` has changed since it was run: reload it")
    return nested_definition(found[0], len(code.co_code))


def _is_current(code: CodeType, text: str) -> bool:
    """Say whether a text still compiles to this code. Our own files are taken on trust."""
    if Path(code.co_filename).is_relative_to(_PACKAGE):
        return True
    flags = code.co_flags & __future__.annotations.compiler_flag
    return any(_holds(outer, code) for outer in _compiled(text, flags))


@functools.lru_cache(maxsize=32)
def _compiled(text: str, flags: int) -> list[CodeType]:
    """Compile a text whole, as an import does, and statement by statement, as a notebook does."""
    tree = ast.parse(text)
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with warnings.catch_warnings(action="ignore"):
        parts = [tree, *(ast.Module([statement], []) for statement in tree.body)]
        return [compile(part, "", "exec", flags, dont_inherit=True) for part in parts]


def _returns_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and getattr(node.value, "value", ...) is not None
    if isinstance(node, ast.FunctionDef):
        return False
    inner = getattr(node, "body", []) + getattr(node, "orelse", [])
    return any(map(_returns_value, inner))


def _is_source_of(node: ast.Lambda, code: CodeType) -> bool:
    """Say whether a lambda is the source of some code. Columns count, as lambdas share lines."""
    start = node.body.lineno, node.body.col_offset
    end = node.body.end_lineno or 0, node.body.end_col_offset or 0
    spans = [(line or 0, column or 0) for line, _, column, stop in code.co_positions() if stop]
    return any(start <= position <= end for position in spans)


@functools.lru_cache(maxsize=32)
def _functions_by_line(text: str) -> dict[int, list[_Function]]:
    functions: dict[int, list[_Function]] = {}
    pending: list[ast.AST] = [ast.parse(text)]
    has_lambdas = "lambda" in text  # Without any, expressions need no visit.
    for node in pending:
        if isinstance(node, _Function):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            functions.setdefault(first, []).append(node)
        children = ast.iter_child_nodes(node)
        pending += (child for child in children if has_lambdas or not isinstance(child, ast.expr))
    return functions
