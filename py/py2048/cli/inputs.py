"""Read grids from a file or standard input, for the commands that take them."""

import argparse
import json
import sys

from py2048.cli.errors import CommandError
from py2048.game.rules import Rules, read_rules
from py2048.solver.grids import Grid, GridError
from py2048.solver.notation import MAX_BYTES, TOO_MUCH_TEXT, read

MAX_GRIDS_NAMED = 10
NOT_GRIDS = "That is a replay, not a grid. To go through its moves, use py2048 review."


def add_exponents_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--exponents", action="store_true", help="read 1 as the tile 2, 2 as 4, 3 as 8, and so on"
    )


def add_size_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size", type=_size, metavar="3x4", help="the rows and columns of every grid, from 2 to 6"
    )


def _size(text: str) -> Rules:
    try:
        return read_rules(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    add_exponents_argument(parser)
    parser.add_argument(
        "--max-moves",
        type=int,
        metavar="N",
        help="allow at most N moves, and grids of 1 to 20 rows under their size",
    )


def grids_from(
    file: str,
    command: str,
    exponents: bool,
    max_moves: int | None = None,
    size: Rules | None = None,
) -> list[Grid]:
    """Return the grids in a file, and print what reading them assumed to standard error."""
    if max_moves is not None and max_moves < 0:
        raise CommandError(f"--max-moves must be 0 or more, not {max_moves}")
    data = _within_limit(bytes_of(file))
    try:
        found = read(_decoded(data, file), exponents, max_moves is not None, size)
    except (GridError, CommandError) as error:
        # This is imported here because plain `solve` starts sooner without it.
        from py2048.game.replays import decode_replay, is_replay

        replay = is_replay(decode_replay(data))
        raise CommandError(NOT_GRIDS if replay else str(error)) from None
    assumed: dict[str, list[int]] = {}
    for index, sentence in sorted(found.assumptions.items()):
        assumed.setdefault(sentence, []).append(index + 1)
    for sentence, numbers in assumed.items():
        print(f"py2048 {command}: {named(numbers)}: {sentence}", file=sys.stderr)
    return [rules.rows_of(cells) for rules, cells in zip(found.rules, found.grids, strict=True)]


def size_field(grid: Grid) -> dict[str, str]:
    """The `size` that a grid's JSON needs in order to be read back. A usual square needs none."""
    rules = Rules(len(grid), len(grid[0]))
    return {} if rules.is_usual_square else {"size": rules.shape}


def named(numbers: list[int]) -> str:
    """Name the first few of these grids, for a message."""
    names = ", ".join(f"grid {number}" for number in numbers[:MAX_GRIDS_NAMED])
    more = len(numbers) - MAX_GRIDS_NAMED
    return f"{names} and {more:,} more" if more > 0 else names


def text_of(file: str, what: str = "grids") -> str:
    """Return the text of a file, or of standard input for "-". A terminal is asked for `what`."""
    return _decoded(_within_limit(bytes_of(file, what)), file)


def bytes_of(file: str, what: str = "grids") -> bytes:
    """Like `text_of`, but the bytes, of which no more are read than one past the limit."""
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
    except OSError as error:
        raise CommandError(f"{_name_of(file)} cannot be read: {error.strerror}.") from None
    return data


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise CommandError(TOO_MUCH_TEXT)
    return data


def _decoded(data: bytes, file: str) -> str:
    """Decode UTF-8, or the UTF-16 that a byte-order mark announces, as PowerShell writes it."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        advice = "Save it as UTF-8 and try again."
        raise CommandError(f"{_name_of(file)} is not UTF-8 text. {advice}") from None


def _name_of(file: str) -> str:
    return "Standard input" if file == "-" else file
