"""Choose a subcommand and run it. Each is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import codecs
import errno
import io
import os
import sys
from importlib import import_module

from py2048.cli.errors import CommandError

COMMANDS = {
    "serve": "serve the game on this computer and open it",
    "export": "write the static site to a folder",
    "solve": "find the largest tile each grid can make when no new tiles appear",
    "check": "compare a program's answers with the proven ones",
    "generate": "write grids that test a solution to the contest problem",
    "simulate": "play many games with a bot and report on them",
    "compare": "play bots on the same seeds and say which is better",
    "perfect": "solve a board of up to nine cells, for a tile's chance or the score",
    "hint": "give the coach's advice for each grid",
    "review": "have the coach review a game",
}
# Windows reports a closed pipe as EINVAL, which means something else on other systems.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_WRITE_FAULTS = (errno.EBADF, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_PLAINER = {"\N{MULTIPLICATION SIGN}": "x", "“": '"', "”": '"', "…": "...", "±": "+/-"}


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="")  # argparse's own method hides a failure to write.


def _parser(argv: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="py2048", description="Play, solve and simulate 2048.")
    if argv[:1] not in ([name] for name in COMMANDS):  # Reading the version takes 3 MB.
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=f"py2048 {version('py2048')}")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:  # Importing no other command keeps `solve` under 16 MB.
            command = import_module(f"py2048.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser


def _replace_closed_streams() -> None:
    """Python gives None for a closed stream, and `print` then drops results without a word."""
    if sys.stdout is None:  # The stand-in is opened for reading, so that writing to it fails.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def _allow_any_code_page() -> None:
    """Write a plainer character in place of one that an output stream's encoding does not have.

    On Windows, output to a file or a pipe is in a code page such as cp1251.
    """
    codecs.register_error("py2048-plainer", _plainer)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="py2048-plainer")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _PLAINER.get(error.object[error.start], "?"), error.start + 1


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _replace_closed_streams()
    _allow_any_code_page()
    try:
        try:
            args = _parser(argv).parse_args(argv)
            status: int = args.run(args)
        finally:
            sys.stdout.flush()
    except CommandError as error:
        print(f"py2048 {argv[0]}: {error}", file=sys.stderr)
        return error.status
    except ModuleNotFoundError as error:  # `make play` leaves the dependencies out.
        advice = "run `pip install .` in the py2048 folder"
        print(f"py2048 {argv[0]}: {error.name} is not installed; {advice}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # Each command reports the faults of its own files.
        is_pipe_closed = error.errno in _CLOSED_PIPE
        if error.filename or not (is_pipe_closed or error.errno in _WRITE_FAULTS):
            raise
        # Python flushes standard output as it exits, and that must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_pipe_closed:  # The reader, such as `head`, has seen enough.
            return 141
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        print(f"py2048 {argv[0]}: cannot write to standard output: {cause}", file=sys.stderr)
        return 2
    return status
