"""The jobs of the method: hints that teach, and the review of habits."""

from py2048.coaching.advice import method_hints, searches
from py2048.coaching.advice.habit_review import HabitReview, Slip
from py2048.coaching.advice.review import nothing_to_review
from py2048.coaching.kernels import teaching
from py2048.game.grid import BY_LETTER, NAMES
from py2048.game.transcript import ReplayError
from py2048.game.words import percent
from py2048.habits.rules import BY_NAME, HABITS
from py2048.jobs import JobError, Updates
from py2048.jobs.coach_runner import borrow_coach
from py2048.jobs.coaching import checked_grid
from py2048.jobs.perfect import exact_search
from py2048.jobs.reviewing import checked_game
from py2048.kernels import light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import ShownHabits, ShownMistake


def advise(cells: list[int], size: str = "4") -> Updates:
    """The method's move, or the coach's if the method's is dangerous, with the reason."""
    rules, grid = checked_grid(cells, size)
    with (yield from light.borrow(teaching.KERNEL)) as method:
        search, pending = exact_search(rules, grid)
        if search:
            hint = method_hints.exact_method_hint(method, search, grid)
            if search.goal and hint.best:
                chance = percent(search.values[hint.best])
                hint.sentence += (
                    f" With perfect play, its exact chance of {search.goal} is {chance}."
                )
        elif searches.fits(rules, grid):
            with (yield from borrow_coach(rules, grid)) as coach:
                hint = method_hints.method_hint(method, coach, rules, grid)
        else:
            hint = method_hints.method_hint(method, None, rules, grid)
    if pending:
        hint.sentence += " This is an estimate."
    yield dict(method_hints.shown(hint, rules, grid), **pending)


def judge_moves(cells: list[int], habit: str, size: str = "4") -> Updates:
    """What each move does to one habit."""
    rules, grid = checked_grid(cells, size)
    with (yield from light.borrow(teaching.KERNEL)) as method:
        yield method_hints.moves_by_habit(method, rules, grid, BY_NAME[habit])


def review(**transcript: "Any") -> Updates:
    """Progress, then the habits of the game that a `Transcript` with these arguments holds."""
    game = checked_game(transcript)
    if nothing_to_review(game):
        yield {"refusal": nothing_to_review(game)}
        return
    found = HabitReview(game)
    with (yield from light.borrow(teaching.KERNEL)) as method:
        try:
            for share in found.go_through(method):
                yield {"progress": share} if share else None
        except ReplayError as error:
            raise JobError(f"That game cannot be reviewed: {error}.") from None
    yield _shown(found, game.moves.encode())


def measure(games: "list[dict[str, Any]]") -> Updates:
    """The shares of each game's habits, given its transcript. A damaged game has none."""
    shares = []
    with (yield from light.borrow(teaching.KERNEL)) as method:
        for transcript in games:
            found = HabitReview(checked_game(transcript), finds_slips=False)
            try:
                for _ in found.go_through(method):
                    yield None
                shares.append(found.shares())
            except ReplayError:
                shares.append({})
    yield {"shares": shares}


def _shown(found: HabitReview, letters: bytes) -> "ShownHabits":
    focus, shares = found.focus, found.shares()
    habit = focus or HABITS[0]
    return {
        "headline": found.headline(),
        "advice": found.advice(),
        "habit": habit.name,
        "lesson": habit.lesson if focus or found.is_too_early() else "",
        "length": len(letters),
        "shares": [
            (each.title, shares[each.name], each.share_of_method(found.rules)) for each in HABITS
        ],
        "worst": [_mistake(slip, chr(letters[slip.index])) for slip in found.worst],
    }


def _mistake(slip: Slip, letter: str) -> "ShownMistake":
    return {
        "index": slip.index,
        "played": letter,
        "mark": "forced" if slip.forced else "slip",
        "habit": slip.habit.name,
        "label": f"Move {slip.index + 1:,}: {NAMES[BY_LETTER[letter]]} {slip.words}",
        "fall": "",
    }
