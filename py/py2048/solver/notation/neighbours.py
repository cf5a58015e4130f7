"""Lines that only the lines around them can explain, rewritten so that each reads alone."""

import re

_LINES_WITH_BARS = re.compile(r"(?:^[^|\n]*+\|.*+\n?){3,}", re.MULTILINE)
_BARE_ROW = re.compile(r"[\d\s|]+")
_ROW_WITH_DASHES = re.compile(r"^(?=.*\d)(?=.*--)[-\d \t|,;]++$", re.MULTILINE)
_DASHES = re.compile(r"(?<![-\d])-{2,3}(?![-\d])")


def clarified(text: str) -> str:
    if "|" in text:
        text = _LINES_WITH_BARS.sub(_with_blank_edges, text)
    return _with_single_dashes(text) if "--" in text else text


def _with_blank_edges(table: re.Match[str]) -> str:
    """In a table with no border, ` | 2 | 4 | ` has four cells. Give such rows a border."""
    rows = table[0].splitlines()
    borderless = {row.count("|") for row in rows if _BARE_ROW.fullmatch(row) and not _is_shut(row)}
    if len(borderless) != 1 or any(row.count("|") not in borderless for row in rows):
        return table[0]
    return "\n".join(f"|{row}|" if _is_shut(row) else row for row in table[0].split("\n"))


def _is_shut(row: str) -> bool:
    return row.strip().startswith("|") and row.strip().endswith("|")


def _with_single_dashes(text: str) -> str:
    """Where `--` marks an empty cell, `-- -- -- --` is an empty row and not a drawn rule."""
    marks = {mark for row in _ROW_WITH_DASHES.findall(text) for mark in _DASHES.findall(row)}
    for mark in marks:
        text = re.sub(
            rf"(?m)^[ \t|]*+(?:{mark}(?!-)[ \t|,;]*+){{3,6}}$",
            lambda row: _DASHES.sub("-", row[0]),
            text,
        )
    return text
