"""What the user docs of the latest release show, and so what programs may rely on."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import py2048
from py2048.game.links import read_address

CASES = Path(__file__).parent / "cases"

# Each name with its parameters in order. Later ones may be added, with defaults.
NAMES = {
    "py2048": """Direction GridError play(policy,seed,start,backend) read_grids(text,exponents)
        simulate(policy,games,seed,threads,executor,backend,csv,progress,start)
        compare(bots,games,seed,threads,start,executor,backend,progress,keep_going,time_limit,csv)
        hint(grid,style)
        review(game,progress) slide(rows,direction) solve(rows,max_moves)""",
    "py2048.engine": """Board BotError PolicyError as_signed(board) count_empty(board)
        empty_cells(board) from_grid(rows) from_hex(text) is_over(board) legal_moves(board)
        max_rank(board) max_tile(board) place(board,cell,rank) random_below(n) random_spawn(board)
        rank_at(board,cell) rollout(board) row_at(board,row) score(board) slide(board,direction)
        spawn(board,state) tile_at(board,cell) to_grid(board) to_hex(board) transpose(board)""",
    "py2048.envs": "GameEnv GameVectorEnv as_policy(agent,name)",
    "py2048.game.links": "replay_address(size,seed,cells,moves)",
    "py2048.game.replays": "read_replay",
}
SUMMARY = """bot seed games moves mean_score score_deviation mean_interval percentiles tiles
    histogram best worst seconds backend interrupted""".split()  # noqa: SIM905
GRID = [[2, 2, 4, 0], [0, 0, 0, 8], [0] * 4, [0] * 4]
ROWS = "2 2 4 0 / 0 0 0 8 / 0 0 0 0 / 0 0 0 0"


def command(*arguments, text=""):
    words = [sys.executable, "-m", "py2048", *map(str, arguments)]
    return subprocess.run(words, input=text, text=True, capture_output=True)


@pytest.mark.parametrize("home", NAMES)
def test_names_and_parameters(home):
    module = import_module(home)
    for entry in NAMES[home].split():
        name, _, listed = entry.rstrip(")").partition("(")
        thing = getattr(module, name)
        assert name in getattr(module, "__all__", [name])
        if listed:
            released, now = listed.split(","), inspect.signature(thing).parameters
            assert list(now)[: len(released)] == released, name
            added = list(now.values())[len(released) :]
            assert all(each.default is not each.empty for each in added), name


def test_what_the_library_returns():
    answer = py2048.solve(GRID)
    assert answer[:4] == (answer.tile, answer.moves, answer.exact, answer.shortest)
    assert (answer.tile, answer.bound, answer[4:6]) == (16, 16, (answer.positions, 16))
    assert [move.name for move in answer.moves] == ["LEFT", "LEFT", "UP"]
    slid = py2048.slide(GRID, py2048.Direction.LEFT)
    assert (slid.grid[0], slid.points) == ([4, 4, 0, 0], 4)
    assert {each.name: each.value for each in py2048.Direction} == {
        "LEFT": 1,
        "RIGHT": 2,
        "UP": 4,
        "DOWN": 8,
    }
    game = py2048.play(lambda board, failed: py2048.Direction.sample_without(failed), seed=1)
    assert (game.seed, game.score, len(game.directions)) == (1, 716, game.moves)
    assert game.grid == py2048.engine.to_grid(game.board) and game.tile == max(map(max, game.grid))
    assert game.link(site="x").startswith("x#replay?seed=1&")
    summary = py2048.simulate("corner", 3, 1, 1, backend="python")
    assert all(hasattr(summary, name) for name in SUMMARY) and summary.reached(2) == 1


@pytest.mark.slow
def test_solve_flags_fields_and_statuses():
    assert command("solve", "--moves", text=ROWS).stdout == "16 left left up\n"
    assert command("solve", "--exponents", "-", text="1 1 0\n0 0 0\n0 0 0").stdout == "4\n"
    fields = json.loads(command("solve", "--json", text=ROWS).stdout)
    released = {
        "grid": GRID,
        "tile": 16,
        "moves": ["left", "left", "up"],
        "exact": True,
        "shortest": True,
    }
    assert released.items() <= fields.items()
    for bad in (["solve"], ["nothing"], ["serve", "--no-browser", "--port", -1], ["export"]):
        done = command(*bad, text="3 3 3")
        assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.compiler
def test_simulate_flags_and_fields(tmp_path):
    flags = ["--bot", "corner", "--seed", 1, "--json", "--csv", tmp_path / "g.csv"]
    for spelling in (["-c", 5, "-t", 1, "-q"], ["--games", "5", "--threads", 1, "--quiet"]):
        report = json.loads(command("simulate", *flags, *spelling).stdout)
        assert set(SUMMARY) <= set(report) and set(report["best"]) >= {"score", "seed"}
        assert set(report["histogram"][0]) >= {"from", "to", "games"}
        assert list(report["percentiles"]) == ["1", "10", "25", "50", "75", "90", "99"]
        assert (tmp_path / "g.csv").read_text().splitlines()[:2] == [
            "game,seed,score,moves,tile,board,address",
            "0,6604486694877319,3104,266,256,0x4321543215434875,#play?seed=6604486694877319",
        ]
    assert "--cluster" in command("simulate", "--help").stdout
    assert command("simulate", "--bot", "nobody").returncode == 2


@pytest.mark.compiler
@pytest.mark.parametrize(
    ("name", "games", "moves"),
    [
        ("random", 50, 6304),
        ("corner", 50, 11203),
        ("greedy", 50, 13462),
        ("montecarlo", 1, 1445),
        ("expectimax", 2, 5101),
        ("method", 2, 2948),
    ],
)
def test_a_saved_copy_of_a_built_in_bot_plays_the_same_games(name, games, moves):
    file = CASES / "released-bots" / f"{name}.py"
    assert py2048.simulate(file, games, seed=1, threads=1, backend="compiled").moves == moves


@pytest.mark.compiler
@pytest.mark.parametrize("name", ["coach", "coach_with_endgame"])
def test_a_saved_copy_of_the_coach_still_compiles_and_plays_well(name):
    start = [[8192, 4096, 2048, 1024], [2, 0, 0, 512], [0] * 4, [0] * 4]
    file = CASES / "released-bots" / f"{name}.py"
    assert py2048.simulate(file, 5, 1, 1, backend="compiled", start=start, until=16384).reached(
        16384
    )


@pytest.mark.parametrize(
    ("address", "meaning"),
    [
        ("#play?seed=42", ("play", 4, 42, None, True, "")),
        ("#play?seed=42&size=5", ("play", 5, 42, None, True, "")),
        ("#play?grid=2,2,0,0,0,0,0,0,4&spawn=off", ("play", 3, None, 8, False, "")),
        ("#replay?seed=42&n=7&moves=Nyw&check=39c7acad", ("replay", 4, 42, None, True, "LDRDLUD")),
        ("#edit?size=5", ("edit", 5, None, None, True, "")),
        ("#edit?grid=2,2,0,0,0,0,0,0,4", ("edit", 3, None, 8, True, "")),
        *(
            (f"#puzzle{query}", ("puzzle", 4, None, None, True, ""))
            for query in ("", "?date=2026-12-25", "?level=hard")
        ),
        ("#puzzle?grid=2,2,0,0,0,0,0,0,4", ("puzzle", 3, None, 8, True, "")),
        ("#lab", ("lab", 4, None, None, True, "")),
    ],
)
def test_page_addresses(address, meaning):
    link = read_address(address)
    total = link.cells and sum(link.cells)
    assert (link.view, link.rules.rows, link.seed, total, link.spawns, link.moves) == meaning
