"""Making the first screen's files small, since every byte delays the first key."""

import ast
import functools
import io
import re
import tokenize
from collections.abc import Iterator


@functools.lru_cache(maxsize=128)
def trimmed_python(source: str) -> str:
    """The source with short indents, and no comments or annotations. Lines keep their numbers."""
    lines = source.split("\n")
    within_texts: set[int] = set()
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        row, column = token.start
        if token.type == tokenize.COMMENT:
            lines[row - 1] = lines[row - 1][:column].rstrip()
        within_texts.update(range(row, token.end[0]))
    encoded = [line.encode() for line in lines]  # The tree counts columns in bytes.
    for row, start, end, sign in sorted(_annotations(ast.parse(source)), reverse=True):
        line = encoded[row]
        before = line[:start].rstrip()
        if before.endswith(sign):
            encoded[row] = before.removesuffix(sign).rstrip() + line[end:]
    lines = [line.decode() for line in encoded]
    return "\n".join(
        line if row in within_texts else _with_short_indent(line) for row, line in enumerate(lines)
    )


def trimmed_css(stylesheet: bytes) -> bytes:
    return re.sub(rb"(?s)/\*.*?\*/\n?", b"", stylesheet)


def _annotations(module: ast.Module) -> Iterator[tuple[int, int, int, bytes]]:
    """The row, the columns and the sign before each annotation that is on one line."""
    for node in ast.walk(module):
        annotation, sign = None, b":"
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            annotation, sign = node.returns, b"->"
        elif isinstance(node, ast.arg) or (isinstance(node, ast.AnnAssign) and node.value):
            annotation = node.annotation
        if annotation and annotation.end_col_offset and annotation.lineno == annotation.end_lineno:
            yield annotation.lineno - 1, annotation.col_offset, annotation.end_col_offset, sign


def _with_short_indent(line: str) -> str:
    code = line.lstrip(" ")
    return " " * ((len(line) - len(code)) // 4) + code
