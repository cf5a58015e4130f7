"""`py2048 check`: compare a program's answers with the proven ones, and look for its bug."""

import argparse
import json

from py2048.cli import check_report as report
from py2048.cli.check_run import DEFAULT_TIME_LIMIT, check_program
from py2048.cli.errors import CommandError
from py2048.cli.inputs import add_reading_arguments, grids_from, text_of
from py2048.cli.practice import add_test_arguments, judge_from
from py2048.solver.grids import Grid, GridError
from py2048.solver.notation import finished
from py2048.solver.practice.diagnosis import Finding, diagnose_output
from py2048.solver.practice.outputs import Output, read_output
from py2048.solver.practice.routes import explain
from py2048.solver.practice.verdicts import RIGHT, UNSETTLED, WRONG, verdict_on
from py2048.solver.search import final, search


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("input", metavar="INPUT", nargs="?", help="the grids, in any form that solve reads")
    add("output", metavar="OUTPUT", nargs="?", help="the answers, or - for standard input")
    running = 'run a program, such as ./a.out or "python3 my.py", on INPUT or on tests of ours'
    add("--run", dest="program", metavar="COMMAND", help=running)
    add_test_arguments(parser, "the judge's full set")
    limit = f"the time that each run may take (default: {DEFAULT_TIME_LIMIT})"
    add("--time-limit", type=float, metavar="SECONDS", help=limit)
    add("--json", action="store_true", help="print the result as one JSON object")
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    judge = judge_from(args)
    if args.program is not None:
        return check_program(args, judge)
    if args.output is None:
        raise CommandError("give --run COMMAND to run a program, or INPUT and OUTPUT")
    if (args.count, args.seed, args.time_limit) != (None, None, None):
        raise CommandError("--count, --seed and --time-limit go with --run")
    if args.input == args.output == "-":
        raise CommandError("only one of INPUT and OUTPUT can be standard input")
    grids = grids_from(args.input, "check", args.exponents, judge.max_moves)
    return _check_output(grids, _output_in(args.output, len(grids)), judge.max_moves, args.json)


def _output_in(file: str, grid_count: int) -> Output:
    try:
        return read_output(text_of(file, "the answers"), grid_count)
    except GridError as error:
        where = "standard input" if file == "-" else file
        raise CommandError(f"In {where}: {error}") from None


def _check_output(grids: list[Grid], output: Output, max_moves: int | None, as_json: bool) -> int:
    judged = _judge(grids, output, max_moves, quiet=as_json)
    right, wrong, unsettled = len(judged[RIGHT]), judged[WRONG], judged[UNSETTLED]
    finding = Finding([], "")
    if wrong:
        doubted = [number - 1 for number in wrong + unsettled]
        finding = finished(diagnose_output(grids, output.answers, doubted, max_moves))
    if as_json:
        result = report.summary(len(grids), right, wrong, [], unsettled, finding, output.notes)
        print(json.dumps(result))
    elif output.notes:
        print(*output.notes, "Nothing was judged.")
    else:
        if wrong:
            title, grid, given = (
                f"Grid {wrong[0]}",
                grids[wrong[0] - 1],
                output.answers[wrong[0] - 1],
            )
            report.print_route(explain(title, grid, given, finding.suspects, max_moves))
            print(finding.sentence)
        print(f"{right:,} of {len(grids):,} right.")
    return 0 if right == len(grids) else 1


def _judge(
    grids: list[Grid], output: Output, max_moves: int | None, quiet: bool
) -> dict[str, list[int]]:
    """Return the numbers of the grids under each verdict, and print those that are not right."""
    judged: dict[str, list[int]] = {RIGHT: [], WRONG: [], UNSETTLED: []}
    for number, (grid, given) in enumerate(zip(grids, output.answers, strict=False), 1):
        answer = final(search(grid, shorten=False, max_moves=max_moves))
        verdict = verdict_on(given, answer)
        judged[verdict].append(number)
        if verdict != RIGHT and not quiet:
            if answer.exact:  # Only a route that is shown needs to be short.
                answer = final(search(grid, max_moves=max_moves))
            print(f"Grid {number} is {verdict}: {report.both_answers(given, answer)}.")
            report.print_grid(grid)
            report.print_proof(given, answer, max_moves)
    return judged
