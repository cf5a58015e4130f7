"""Choose a subcommand and run it. Each is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import os
import sys
from importlib import import_module

from py2048.cli.errors import CommandError

COMMANDS = {
    "serve": "serve the game on this computer and open it",
    "export": "write the static site to a folder",
    "solve": "find the largest tile each grid can make when no new tiles appear",
    "simulate": "play many games with a bot and report on them",
}


def _parser(argv: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="py2048", description="Play, solve and simulate 2048.")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:  # importing only this one keeps `solve` under 16 MB
            command = import_module(f"py2048.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        args = _parser(argv).parse_args(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except CommandError as error:
        print(f"py2048 {argv[0]}: {error}", file=sys.stderr)
        return error.status
    except ModuleNotFoundError as error:  # `make play` leaves the dependencies out
        advice = "run `pip install .` in the py2048 folder"
        print(f"py2048 {argv[0]}: {error.name} is not installed; {advice}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
