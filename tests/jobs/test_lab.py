"""The Lab's playing jobs, with wasmtime standing in for the browser."""

import json
import textwrap
from unittest import mock

import pytest

import py2048
from py2048 import bots, play
from py2048.game.links import read_address
from py2048.game.position import move, opening
from py2048.game.rules import CLASSIC
from py2048.jobs import JobError, lab, lab_report, running
from wasmtime_machine import use_wasmtime

RANDOM = "return Direction.sample_without(failed)"


@pytest.fixture(autouse=True)
def in_wasmtime(monkeypatch):
    use_wasmtime(monkeypatch)
    yield
    list(lab.release())


def bot(*lines, before=""):
    """A bot file whose policy's body starts on line 3."""
    body = textwrap.indent("\n".join(lines), "    ")
    return f"from py2048 import Direction; {before}\ndef policy(board, failed):\n{body}\n"


def run(source, batches=(1, 9), seed=5, heard=None, compiles=True):
    """All the updates of a run merged into one, with those of its report."""
    heard, parts, first = {} if heard is None else heard, [], 0
    heard.setdefault("printed", "")

    def hear(updates):
        for update in filter(None, updates):
            heard["printed"] += update.get("text", "")
            heard.update(json.loads(json.dumps(update)))

    with mock.patch.object(running, "post", lambda update: hear([update])):
        obstacles = heard.get("obstacles")
        hear(lab.prepare(source, "bot", str(seed), compiles, in_order=True, keeps_scores=True))
        heard["obstacles"] = obstacles or heard["obstacles"]
        for games in batches:
            hear(lab.play(first, games))
            if heard["kind"] == "start again":
                return run(source, batches, seed, heard, compiles=False)
            parts.append(heard["part"])
            first += games
    about = {"bot": "bot", "seed": str(seed), "seconds": 1, "backend": heard["backend"]}
    hear(lab_report.report(about, parts, None))
    return heard


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_results_are_those_of_simulate_however_they_are_split(name):
    native = py2048.simulate(bots.load(name).policy, games=3000, seed=2**40, threads=1).to_json()
    for batches in [3000], [1, 16, 2000, 983]:
        ours = json.loads(run(bots.source(name), batches, seed=2**40)["json"])
        assert ours == native | {"bot": "bot", "seconds": 1, "backend": "wasm"}


@pytest.mark.parametrize("batches", [[1] * 6, [4, 9, 20]])
@pytest.mark.parametrize("extra", ["pass", "{}"])
def test_replays_are_the_best_and_worst_games(batches, extra):
    heard = run(bot(extra, RANDOM), batches)
    summary, policy = json.loads(heard["json"]), bots.load("random").policy
    for record, replay in zip(("best", "worst"), heard["view"]["replays"], strict=True):
        game = play(policy, summary[record]["seed"])
        assert (game.score, game.link()) == (summary[record]["score"], replay["address"])


def test_a_bot_with_a_memory_gets_the_replay_of_what_it_really_played():
    source = bot(
        "turn = next(turns)",
        "return sorted(Direction.without(failed), key=lambda d: (d + turn) % 7)[0]",
        before="import itertools; turns = itertools.count()",
    )
    heard = run(source, [12])
    link = read_address(heard["view"]["replays"][0]["address"])
    position = opening(CLASSIC, link.seed, None)
    for letter in link.moves:
        position = move(position, 1 << "LRUD".index(letter)).after
    assert position.score == json.loads(heard["json"])["best"]["score"]


@pytest.mark.parametrize(
    ("lines", "line", "reason"),
    [
        (["x = {d for d in Direction}", "x.add(Direction.UP)"], 4, "add"),
        (["x = 1", "y = board / 3"], 4, "too large to treat as a float"),
        (["if board & 0xFFFF == 0x1234: x = 1 // (board << 64)"], 3, "64 bits"),
        (["if board & 0xFFFF == 0x1234: x = 2 ** ((board & 7) - 5)"], 3, "power"),
    ],
)
def test_what_cannot_be_compiled_is_interpreted_with_its_line(lines, line, reason):
    heard = run(bot(*lines, RANDOM), [1, 59])
    [obstacle] = heard["obstacles"]
    assert (heard["backend"], obstacle["line"]) == ("python", line)
    assert reason in obstacle["reason"]
    assert json.loads(heard["json"])["moves"] == json.loads(run(bot(RANDOM), [60])["json"])["moves"]


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (bot("return ("), 3, "SyntaxError"),
        (bot(RANDOM, before="import nowhere"), 1, "ModuleNotFoundError"),
        ("x = 1", None, "must define"),
        (bot("x = 1", "return 1 // (x - 1)"), 4, "ZeroDivisionError.*seed .*board"),
        (bot("x = 1", "return {}[x]"), 4, "KeyError"),
        (bot("return policy(board, failed)"), 3, "RecursionError"),
        (bot("if not failed:", "    return Direction.UP"), 3, "returned None"),
        (bot("return Direction.UP"), None, "chose up again"),
        (bot("return bytearray(2**62)"), 3, "MemoryError"),
        (bot("raise OSError('x' * 10**6)"), 3, r"^.{400} … x+ \(seed"),
        (bot("exit()"), 3, "SystemExit"),
        (bot("raise KeyboardInterrupt"), None, "KeyboardInterrupt"),
    ],
)
def test_errors_name_the_visitors_line_and_the_next_run_works(source, line, message):
    with pytest.raises(JobError, match=message) as caught:
        run(source)
    assert caught.value.line == line
    assert json.loads(run(bot(RANDOM))["json"])["games"] == 10


def test_printing_is_capped_and_reaches_no_console(capsys):
    heard = run(bot("print('x' * 99)", RANDOM, before="print('start')"))
    assert heard["printed"] == ("start\n" + ("x" * 99 + "\n") * 100)[: lab.MAX_PRINTED]
    assert capsys.readouterr() == ("", "")


def test_what_was_printed_before_an_error_is_shown():
    heard = {}
    with pytest.raises(JobError):
        run(bot("print('last words')", "return 1 / 0"), heard=heard)
    assert heard["printed"] == "last words\n"


def test_a_worker_that_has_lost_its_bot_says_so():
    with pytest.raises(JobError, match="restarted"):
        list(lab.play(0, 1))
