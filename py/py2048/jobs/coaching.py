"""Hint and Autoplay. Grids are flat lists, `size` is the rules' text, and moves are letters."""

import time

from py2048.coaching.advice import hints, searches
from py2048.coaching.advice.weighing import Weighing
from py2048.game.grid import BY_LETTER, LETTERS, is_tile
from py2048.game.position import NO_SPAWNS, spawn
from py2048.game.rules import Rules, read_rules
from py2048.jobs import JobError, Updates
from py2048.jobs.coach_runner import add_endgame_if_near, borrow_coach
from py2048.jobs.perfect import exact_search

BATCH_SECONDS = 0.05


def advise(cells: list[int], goal: int = 0, size: str = "4") -> Updates:
    """The best move, and how all four compare. By default the goal is the next tile in doubt."""
    rules, grid = checked_grid(cells, size)
    search, pending = exact_search(rules, grid)
    if search:
        yield hints.hint(Weighing(search.tables, rules, grid, goal))
        return
    with (yield from borrow_coach(rules, grid)) as runner:
        yield dict(hints.hint(Weighing(runner, rules, grid, goal)), **pending)


def punish(cells: list[int], move: str, goal: int = 0, size: str = "4") -> Updates:
    """The spawn that punishes a move which `advise` has called punishable."""
    rules, grid = checked_grid(cells, size)
    search, _ = exact_search(rules, grid)
    if search:
        weighed = Weighing(search.tables, rules, grid, goal)
        yield hints.punishment(search.tables, weighed, BY_LETTER[move])
        return
    with (yield from borrow_coach(rules, grid)) as runner:
        yield hints.punishment(runner, Weighing(runner, rules, grid, goal), BY_LETTER[move])


def autoplay(cells: list[int], state: "int | str", count: int, size: str = "4") -> Updates:
    """The next `count` moves, or as many as the game lasts, in batches.

    `state` serves only to follow the game: the search is given the cells and nothing else.
    """
    if not str(state).isdigit() or not NO_SPAWNS < int(state) < 1 << 63:
        raise JobError("Autoplay needs a game in which new tiles appear.")
    (rules, grid), state = checked_grid(cells, size), int(state)
    if rules.is_small:
        yield from _play_small(rules, grid, state, count)
        return
    while count > 0:
        letters = ""
        is_simple = not searches.fits(rules, grid)
        runner = yield from borrow_coach(rules, grid)
        deadline = time.time() + BATCH_SECONDS
        with runner:
            while count > 0 and is_simple != searches.fits(rules, grid):
                if not is_simple:
                    yield from add_endgame_if_near(runner, grid)
                grid, state, directions = hints.play(runner, rules, grid, state, count)
                letters += "".join([LETTERS[direction] for direction in directions])
                count = count - len(directions) if directions else 0
                if time.time() >= deadline:
                    break
        if letters:
            yield {"moves": letters, "simple": is_simple}


def _play_small(rules: Rules, grid: tuple[int, ...], state: int, count: int) -> Updates:
    """Perfect moves. Where there is none yet, one from the simpler search ends the job."""
    for _ in range(count):
        search, pending = exact_search(rules, grid)
        if search is None:
            with (yield from borrow_coach(rules, grid)) as runner:
                for direction in hints.play(runner, rules, grid, state, 1)[2]:
                    yield dict(pending, moves=LETTERS[direction], simple=True)
        if search is None or search.best is None:
            return
        grid, state, _ = spawn(rules, rules.slide(grid, search.best)[0], state)
        yield {"moves": LETTERS[search.best], "simple": False, "exact": True}


def checked_rules(size: str) -> Rules:
    try:
        return read_rules(size)
    except ValueError as error:
        raise JobError(f"The {error}.") from None


def checked_grid(cells: list[int], size: str) -> tuple[Rules, tuple[int, ...]]:
    rules = checked_rules(size)
    if len(cells) != rules.cell_count:
        raise JobError(f"A {rules.shape} grid has {rules.cell_count} cells, not {len(cells)}.")
    for tile in cells:
        if type(tile) is not int or not (tile == 0 or is_tile(tile)):
            raise JobError(f"{tile!r} is not a tile: tiles are 2, 4, 8 and so on.")
    return rules, tuple(cells)
