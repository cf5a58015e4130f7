"""The days on which a daily puzzle was solved or a daily game finished, and the streak of them."""

from py2048.game.days import day_before, read_day, streak
from py2048.game.game import Game
from py2048.saves.games import SavedGames
from py2048.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record


def solved_days(store: Store) -> "Record":
    """The `days` record, whose three fields are each by date.

    `days` has the fewest moves taken in each puzzle solved. `late` has the puzzles that were
    begun after their day. `games` has the finished daily games that were begun on their day.
    """
    return _merged([store.load("days", dict) or {}])


def done_days(store: Store) -> set[str]:
    """The days whose puzzle or game is finished, and was begun on its day."""
    record = solved_days(store)
    return {day for day in record["days"] if day not in record["late"]}.union(record["games"])


def streak_of(store: Store, today: str) -> int:
    """The number of days in a row, up to today, that are done."""
    return streak(done_days(store), today)


def pending_streak(saved: SavedGames, today: str) -> "tuple[int, Game | None]":
    """The streak, and any daily game or puzzle of yesterday that must be finished to keep it."""
    done, yesterday = done_days(saved.store), day_before(today)
    for kind in () if yesterday in done else ("daily", "puzzle"):
        game = saved.read(f"{kind}-{yesterday}")
        if game is not None and "" < game.begun <= yesterday and not game.finished:
            return streak(done.union([yesterday]), today) - 1, game
    return streak(done, today), None


def remember_day(store: Store, day: str, moves: int, begun: str) -> None:
    """Record that the puzzle of `day`, begun on the date `begun`, was solved in this many moves."""
    add_days(store, {"days": {day: moves}, "late": {} if begun <= day else {day: 1}})


def remember_games(store: Store, days: list[str]) -> None:
    """Record that the daily games of these dates are finished, and were begun on their day."""
    add_days(store, {"games": dict.fromkeys(days, 1)})


def add_days(store: Store, record: "Record") -> None:
    """Merge another `days` record into ours."""
    merged = _merged([store.load("days", dict) or {}, record])
    if merged != solved_days(store):
        store.save("days", merged)


def _merged(records: "list[Record]") -> "Record":
    days: dict[str, int] = {}
    games: dict[str, int] = {}
    on_time = set()
    for record in records:
        games.update(record.get("games", {}))
        for written, moves in record.get("days", {}).items():
            try:  # Older saves may spell one date in several ways.
                day = written if len(written) == 10 and "W" not in written else read_day(written)
            except ValueError:
                continue
            days[day] = min(moves, days.get(day, moves))
            if written not in record["late"]:
                on_time.add(day)
    return {"days": days, "late": {day: 1 for day in days if day not in on_time}, "games": games}
