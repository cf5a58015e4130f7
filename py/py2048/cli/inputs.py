"""Grids from a file or standard input, for the commands that take them."""

import argparse
import sys

from py2048.cli.errors import CommandError
from py2048.solver.grids import Grid, GridError, rows_of
from py2048.solver.notation import MAX_BYTES, TOO_MUCH_TEXT, read

MAX_GRIDS_NAMED = 10
NOT_GRIDS = "That is a replay, not a grid. To go through its moves, use py2048 review."


def add_exponents_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--exponents", action="store_true", help="read 1 as the tile 2, 2 as 4, 3 as 8, and so on"
    )


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    add_exponents_argument(parser)
    parser.add_argument(
        "--max-moves",
        type=int,
        metavar="N",
        help="allow at most N moves, and grids of 1 to 20 rows under their size",
    )


def grids_from(
    file: str, command: str, exponents: bool, max_moves: int | None = None
) -> list[Grid]:
    """The grids in a file. What reading them assumed goes to standard error."""
    if max_moves is not None and max_moves < 0:
        raise CommandError(f"--max-moves must be 0 or more, not {max_moves}")
    text = text_of(file)
    try:
        found = read(text, exponents, any_size=max_moves is not None)
    except GridError as error:
        from py2048.game.replays import is_replay  # plain `solve` starts sooner without it

        raise CommandError(NOT_GRIDS if is_replay(text) else str(error)) from None
    assumed: dict[str, list[int]] = {}
    for index, sentence in sorted(found.assumptions.items()):
        assumed.setdefault(sentence, []).append(index + 1)
    for sentence, numbers in assumed.items():
        print(f"py2048 {command}: {named(numbers)}: {sentence}", file=sys.stderr)
    return [rows_of(cells) for cells in found.grids]


def named(numbers: list[int]) -> str:
    """The first few of these grids, for a message."""
    names = ", ".join(f"grid {number}" for number in numbers[:MAX_GRIDS_NAMED])
    more = len(numbers) - MAX_GRIDS_NAMED
    return f"{names} and {more:,} more" if more > 0 else names


def text_of(file: str, what: str = "grids") -> str:
    name = "Standard input" if file == "-" else file
    try:
        if file != "-":
            with open(file, "rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        elif sys.stdin is None:
            raise CommandError("Standard input is closed.")
        else:
            if sys.stdin.isatty():
                prompt = f"Type or paste {what}, then press Ctrl+D (Ctrl+Z on Windows)."
                print(prompt, file=sys.stderr)
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise CommandError(TOO_MUCH_TEXT)
        return data.decode()
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"{name} is not UTF-8 text. Save it as UTF-8 and try again.") from None
