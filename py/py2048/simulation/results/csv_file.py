"""The CSV files: one with a row for each game, and one with a row for each bot."""

import csv
import io
import os
import re
import shutil
import tempfile
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from py2048.engine.convert import to_hex
from py2048.engine.playout import RESULT_SIZE
from py2048.engine.setup import Setup
from py2048.game.links import play_address
from py2048.game.rng import MAX_SEED, game_seed

Writer = Callable[[int, "array[int]"], None]  # It takes a batch's first game and its results.
Cell = str | float | None

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
# A spreadsheet takes such text for a formula, a number, a truth value, a date or a time.
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"\s*[-+=@#'].*|[\t\r].*|\s*(true|false)\s*"
    rf"|(?=.*\d)([-+\d\s.,:/e%$€£()]|{_MONTH}|(?<=[\d\s])[ap]m?)+",
    re.DOTALL | re.IGNORECASE,
)


@contextmanager
def csv_writer(path: str | os.PathLike[str], run_seed: int, setup: Setup) -> Iterator[Writer]:
    """Give a function that writes a row for each game of a batch.

    A spreadsheet rounds a seed to 15 digits, but keeps the game's address as it is.
    """
    base, header = game_seed(run_seed, 0), "game,seed,score,moves,tile,board,address\n"
    address = play_address(setup.rules, MAX_SEED, setup.cells)
    before, after = (f'"{address}"' if "," in address else address).split(str(MAX_SEED))
    with _replacing(path, "ascii") as write_text:

        def write(first: int, results: "array[int]") -> None:
            nonlocal header
            games = zip(*(results[field::RESULT_SIZE] for field in range(RESULT_SIZE)), strict=True)
            rows = [
                f"{game},{(seed := base + game & MAX_SEED)},{score},{moves},{tile},"
                f"0x{to_hex(board)},{before}{seed}{after}\n"
                for game, (score, moves, tile, board) in enumerate(games, first)
            ]
            write_text(header + "".join(rows))
            header = ""

        yield write


@contextmanager
def table_writer(path: str | os.PathLike[str]) -> Iterator[Callable[[list[list[Cell]]], None]]:
    """Give a function that writes rows for a spreadsheet, in which text stays text."""
    # Without the byte-order mark, Excel garbles the names that are not ASCII.
    with _replacing(path, "utf-8-sig") as write_text:

        def write(rows: list[list[Cell]]) -> None:
            text = io.StringIO()
            csv.writer(text).writerows(map(_kept_as_text, row) for row in rows)
            write_text(text.getvalue())

        yield write


def _kept_as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.fullmatch(cell) else cell


@contextmanager
def _replacing(path: str | os.PathLike[str], encoding: str) -> Iterator[Callable[[str], None]]:
    """Give a function that appends text to a file. One with contents is replaced only at the end.

    If the caller fails, or writes nothing, an older file stays as it was and a new one is removed.
    """
    is_new, target = not os.path.exists(path), Path(path).resolve()
    with open(path, "a"):  # A bad path fails now, and under the name that was given.
        is_older = target.is_file() and target.stat().st_size > 0
    written = Path(path)
    if is_older:
        handle, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
        os.close(handle)
        written = Path(name)
    has_text = is_kept = False

    def write(text: str) -> None:
        nonlocal has_text
        file.write(text)
        file.flush()
        has_text = True

    try:
        with open(written, "a", encoding=encoding, errors="replace", newline="") as file:
            yield write
        if is_older and has_text:
            shutil.copymode(target, written)
            written.replace(target)
        is_kept = has_text
    finally:
        if not is_kept and (is_older or is_new):
            written.resolve().unlink(missing_ok=True)
        elif not is_kept and target.is_file():
            with suppress(OSError):
                os.truncate(target, 0)
