"""Whether the method wins, whether its hints teach, and whether each habit matters.

python benchmarks/teaching.py [method | shares | habits | beginners | hints | sizes | page]

With no argument it runs them all, in about a quarter of an hour.
"""

import argparse
import math
from collections import Counter
from itertools import count, pairwise
from statistics import fmean, median, variance

from report import check, finish, note

# isort: split
from beginners import BEGINNERS, lost_game
from browsing import Tab, chromium, serving
from py2048 import hint, play, simulate
from py2048.bots import method
from py2048.coaching.advice import hints, searches
from py2048.coaching.advice.habit_review import HabitReview
from py2048.coaching.kernels import simple, teaching
from py2048.coaching.runners import compiled
from py2048.game.grid import DIRECTIONS, LEFT, LETTERS, RIGHT, UP
from py2048.game.position import move, opening
from py2048.game.rng import BOT_STREAM, advance, first_state, game_seed, pick
from py2048.game.rules import CLASSIC, USUAL_FOURS, rules_of
from py2048.game.transcript import Transcript
from py2048.habits.reasons import keeps
from py2048.habits.rules import (
    AHEAD,
    CORNER,
    GRID_RULES,
    HABITS,
    KEPT,
    LARGE_TILE,
    corner_rule,
    room_after,
)
from py2048.kernels.record import Kernel
from py2048.simulation.results.tally import Z_95
from shapes import EVERY_SHAPE, rows_of, square

SEED = 2023
GAMES = 1000
HINTED_GAMES = 200
BEGINNERS_GAMES = 60
SLIP_IN_100 = 10  # A bot that breaks a habit takes this share of its chances to.
OF_THE_GRID = 2 ** len(GRID_RULES) - 1  # These are the bits of the habits that a grid shows.
LONGEST = 20_000  # A game on a large grid is stopped after this many moves.

# This presses a button, and gives the milliseconds until an element is there and has been laid out.
TIME_BUTTON = """async ([button, awaited]) => {
  const began = performance.now();
  document.getElementById(button).click();
  while (!document.querySelector(awaited)?.getClientRects().length)
    await new Promise(done => setTimeout(done));
  return performance.now() - began;
}"""


def with_interval(share, games):
    return f"{share:.1%} ± {Z_95 * math.sqrt(share * (1 - share) / games):.1%}"


def method_wins():
    summary = simulate("method", GAMES, seed=SEED)
    note("The method makes 2048", with_interval(summary.reached(2048), GAMES))
    check("Its share of wins", summary.reached(2048), at_least=0.5)


def shares():
    """The shares of habits/rules.py, over games up to 2048. Turning a grid changes none."""
    runner = compiled(teaching.KERNEL)
    for rules in [each for each in EVERY_SHAPE if each.rows <= each.columns]:
        held, applied = [0] * len(HABITS), [0] * len(HABITS)
        for game in range(200):
            found = HabitReview(game_to_2048(runner, rules, game_seed(SEED, game)), False)
            list(found.go_through(runner))
            for at, habit in enumerate(HABITS):
                held[at] += found.held[habit.name]
                applied[at] += found.applied[habit.name]
        for habit, kept, moves in zip(HABITS, held, applied, strict=True):
            name = f"{habit.name} on {rules.shape} is kept on {kept / moves:.3f}; off by"
            check(name, abs(kept / moves - habit.share_of_method(rules)), at_most=0.01)


def game_to_2048(runner, rules, seed):
    position, letters = opening(rules, seed), []
    while max(position.cells) < 2048 and (
        best := searches.method_choice(runner, rules, position.cells)
    ):
        position = move(position, best).after
        letters.append(LETTERS[best])
    return Transcript(rules, seed, None, "".join(letters))


def other_move(cells, best, habit_bits):
    """The best rated move after `best` that slips on just these habits, or 0 if none does."""
    weights = method.best_snake(cells, 4, 4)
    other, other_rating = 0, -1.0
    for direction in DIRECTIONS:
        rating = method.rate(cells, 4, 4, USUAL_FOURS, direction, weights)
        if direction != best and rating > other_rating:
            slips = teaching.slips_in(cells, method.slide(cells, 4, 4, direction))
            if slips & OF_THE_GRID == habit_bits:
                other, other_rating = direction, rating
    return other


def careless_move(state: int, dice: int, habit_bits: int, in_10000: int) -> tuple[int, int, int]:
    """Play the method's move, or now and then `other_move`.

    Returns the state, whether the game goes on, and whether the move departed from the method.
    """
    cells = teaching.read_grid()
    best = method.choose(cells, 4, 4, USUAL_FOURS)
    if not best or max(cells) >= 2048:
        return state, 0, 0
    other = 0
    if max(cells) >= LARGE_TILE and pick(dice, 10000) < in_10000:
        other = other_move(cells, best, habit_bits)
    slid = method.slide(cells, 4, 4, other or best)
    state = teaching.add_spawn(slid, state)
    teaching.write_grid(slid)
    return state, 1, int(other != 0)


def careless_game(state: int, dice: int, habit_bits: int, in_10000: int) -> tuple[int, int]:
    """Returns the moves made, and how many of them departed from the method."""
    moves = departures = 0
    while True:
        dice = advance(dice)
        state, goes_on, departed = careless_move(state, dice, habit_bits, in_10000)
        if not goes_on:
            return moves, departures
        moves, departures = moves + 1, departures + departed


CARELESS = Kernel(
    "careless",
    [teaching.set_rules, careless_game],
    [teaching.GRID],
    [teaching.RULES, teaching.FOURS],
    inlines=False,
)


def careless(habit_bits, in_10000, games=GAMES):
    """The share of games that make 2048, and the departures from the method in 1,000 moves."""
    runner, wins, moves, departures = compiled(CARELESS), 0, 0, 0
    for game in range(games):
        seed = game_seed(SEED, game)
        start = opening(CLASSIC, seed)
        searches.set_up_method(runner, CLASSIC, start.cells)
        dice = first_state(seed, BOT_STREAM)
        made, departed = runner.call(careless_game, start.state, dice, habit_bits, in_10000)
        wins += max(searches.read_grid(runner, teaching.GRID, CLASSIC)) >= 2048
        moves, departures = moves + made, departures + departed
    return wins / games, 1000 * departures / moves


def habits_matter():
    """Each breaker is set beside a bot that departs from the method as often, but breaks none."""
    rate_at_5_percent = careless(0, 500, games=100)[1]
    for bit, habit in enumerate(HABITS[: len(GRID_RULES)]):
        wins, rate = careless(1 << bit, 100 * SLIP_IN_100)
        others, other_rate = careless(0, round(500 * rate / rate_at_5_percent))
        note(f"Breaking {habit.name}, {rate:.1f} times in 1,000", with_interval(wins, GAMES))
        note(f"  as many other departures, {other_rate:.1f}", with_interval(others, GAMES))
        margin = Z_95 * math.sqrt((wins * (1 - wins) + others * (1 - others)) / GAMES)
        check("  the gap, in margins of error", (others - wins) / margin, at_least=2)


def following(habit, runner):
    """The directions that the advice on a habit allows. The beginner still chooses among them."""

    def allowed(rules, cells, options):
        if habit is AHEAD:
            chances = searches.lasting_chances(runner, rules, cells)
            return [each for each in options if chances[each] == max(chances.values())]
        if habit is not CORNER:
            return [each for each in options if keeps(habit, rules, cells, options[each])]
        top = cells[: rules.columns]
        is_fixed = all(top) and all(one != other for one, other in pairwise(top))
        safe = [each for each in options if each in (LEFT, UP) or (each == RIGHT and is_fixed)]
        rooms = {each: room_after(options[each], rules.columns) for each in safe}
        most = [each for each in safe if rooms[each] == max(rooms.values())]
        return most or [each for each in options if each == RIGHT]

    return allowed


def beginners():
    """Each beginner's games are reviewed. It then plays others by the advice that it got most."""
    runner = compiled(teaching.KERNEL)
    seeds = [game_seed(SEED, game) for game in range(2 * BEGINNERS_GAMES)]
    for rules in map(rules_of, (3, "3x4", 4)):
        for beginner in BEGINNERS:
            advised, before = Counter(), []
            for seed in seeds[:BEGINNERS_GAMES]:
                game, score = lost_game(beginner, rules, seed)
                found = HabitReview(game)
                list(found.go_through(runner))
                before.append(score)
                if found.focus and not all(slip.forced for slip in found.worst):
                    advised[found.focus] += 1
            name = f"{rules.shape}, {beginner.__name__}: games with advice and a move to retry"
            check(name, advised.total() / BEGINNERS_GAMES, at_least=0.95)
            note("  advice", ", ".join(f"{each.name} {n}" for each, n in advised.most_common()))
            advice = following(advised.most_common(1)[0][0], runner)
            after = [lost_game(beginner, rules, seed, advice)[1] for seed in seeds[len(before) :]]
            margin = Z_95 * math.sqrt((variance(before) + variance(after)) / BEGINNERS_GAMES)
            name = f"  its score goes from {fmean(before):,.0f} to {fmean(after):,.0f}; in margins"
            check(name, (fmean(after) - fmean(before)) / margin, at_least=1)


def hints_teach():
    wins = moves = named = large = cornered = dangers = 0
    for game in range(HINTED_GAMES):
        position = opening(CLASSIC, game_seed(SEED, game))
        while max(position.cells) < 2048:
            advice = hint(rows_of(position.cells), style="method")
            if advice.best is None:
                break
            moves, named = moves + 1, named + (advice.habit is not None)
            dangers += advice.reason.startswith("Danger")
            if max(position.cells) >= LARGE_TILE:
                large, cornered = large + 1, cornered + (corner_rule(position.cells, 4) == KEPT)
            position = move(position, advice.best).after
        wins += max(position.cells) >= 2048
    check(f"Following hints makes 2048 in {HINTED_GAMES} games", wins / HINTED_GAMES, at_least=0.95)
    check("The largest tile is in a corner", cornered / large, at_least=0.9)
    check("The reason names a habit", named / moves, at_least=0.9)
    note("The coach overrules the method", f"{dangers / HINTED_GAMES:.1f} times a game")


def sizes():
    """The method beside the simpler search, as Autoplay runs it, on the other sizes."""
    method_runner, search_runner = compiled(teaching.KERNEL), compiled(simple.KERNEL)
    players = {
        "method": lambda cells: searches.method_choice(method_runner, square(cells), cells),
        "simpler search": lambda cells: searches.best_of(
            searches.simple_ratings(search_runner, square(cells), cells, hints.PLAY_BUDGET)
        ),
    }
    for size, games in (3, 200), (5, 5):
        for name, choose in players.items():
            lengths = [moves_survived(choose, size, game_seed(SEED, game)) for game in range(games)]
            note(f"{size}x{size}, {name}", f"{fmean(lengths):,.0f} moves a game, in {games} games")


def moves_survived(choose, size, seed):
    position, moves = opening(rules_of(size), seed), 0
    while moves < LONGEST and (best := choose(position.cells)):
        position, moves = move(position, best).after, moves + 1
    return moves


def page():
    """Time a hint at each move that follows one, and a first review, loading included."""
    games = (play("method", seed) for seed in count(SEED))
    long_enough = next(game for game in games if game.moves >= 1000)
    moves = long_enough.transcript().moves[:1000]
    game = Transcript(CLASSIC, long_enough.seed, None, moves)
    with serving() as server, chromium() as browser:
        tab = Tab(Tab.profile(browser).new_page(), server.address).open(f"#play?seed={game.seed}")
        times = []
        for _ in range(500):
            times.append(tab.page.evaluate(TIME_BUTTON, ["hint", "#pointer"]))
            tab.slide(tab.page.locator("#pointer").get_attribute("data-move"))
        loaded = times[1:]
        check(f"The slowest hint, in ms (median {median(loaded):.0f})", max(loaded), at_most=100)

        tab = Tab(Tab.profile(browser).new_page(), server.address).open(game.address())
        tab.button("Review").wait_for()
        taken = tab.page.evaluate(TIME_BUTTON, ["replay-review", "#review table"])
        check(f"A review of {len(moves):,} moves, in seconds", taken / 1000, at_most=2)


PARTS = {
    "method": method_wins,
    "shares": shares,
    "habits": habits_matter,
    "beginners": beginners,
    "hints": hints_teach,
    "sizes": sizes,
    "page": page,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The method, its hints and its habits.")
    parser.add_argument("part", nargs="?", choices=PARTS)
    wanted = parser.parse_args().part
    for part in [wanted] if wanted else PARTS:
        PARTS[part]()
    finish()
