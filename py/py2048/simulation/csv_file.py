"""The file with one row for each game."""

import os
import shutil
import tempfile
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from py2048.engine.convert import to_hex
from py2048.engine.playout import RESULT_SIZE
from py2048.game.rng import MAX_SEED, game_seed

Writer = Callable[[int, "array[int]"], None]  # takes a batch's first game and its results


@contextmanager
def csv_writer(path: str | os.PathLike[str], run_seed: int) -> Iterator[Writer]:
    """Rows stream into the file. One that already holds something is replaced only at the end.

    If the run fails, or plays no game, an older file stays as it was and a new one is removed.
    """
    is_new, target = not os.path.exists(path), Path(path).resolve()
    with open(path, "a"):  # so that a bad path fails now, under the name that was given
        is_older = target.is_file() and target.stat().st_size > 0
    written = Path(path)
    if is_older:
        handle, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
        os.close(handle)
        written = Path(name)
    base, has_rows = game_seed(run_seed, 0), False

    def write(first: int, results: "array[int]") -> None:
        nonlocal has_rows
        games = zip(*(results[field::RESULT_SIZE] for field in range(RESULT_SIZE)), strict=True)
        rows = [
            f"{game},{base + game & MAX_SEED},{score},{moves},{tile},0x{to_hex(board)}\n"
            for game, (score, moves, tile, board) in enumerate(games, first)
        ]
        file.write(("" if has_rows else "game,seed,score,moves,tile,board\n") + "".join(rows))
        file.flush()
        has_rows = True

    is_kept = False
    try:
        with open(written, "a", encoding="ascii", newline="") as file:
            yield write
        if is_older and has_rows:
            shutil.copymode(target, written)
            written.replace(target)
        is_kept = has_rows
    finally:
        if not is_kept and (is_older or is_new):
            written.resolve().unlink(missing_ok=True)
        elif not is_kept and target.is_file():
            with suppress(OSError):
                os.truncate(target, 0)
