"""The Today tab and its dialog: whether today's game and puzzle are done, and the streak."""

import asyncio

from pyscript import document, window

from py2048.game.modes import MODES
from py2048.game.words import count
from py2048.saves.daily import done_days, pending_streak, remember_games, solved_days
from ui.dailies import streak_sentence
from ui.dom import Panel, Timer, by_id, date_of, on, show_dialog, today

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.saves.records import Record
    from ui.app import App


def game_id_of(day: str) -> str:
    """A daily game's id is made from its date, so there is only ever one."""
    return f"daily-{day}"


class Today:
    """Its state is what is saved, and the clock. `finished` has the finished daily games."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._panel = Panel()
        self._clock = Timer(self._update)
        self.finished: list[Record] = []
        on(window, "storage", lambda _: self._render())
        on(document, "visibilitychange", lambda _: self._update())
        self.catch_up()

    def open(self) -> None:
        self._update()
        show_dialog("today")

    def catch_up(self) -> None:
        """Read the finished daily games, and count them toward the streak."""

        async def run(past: "Any") -> None:
            self.finished = [
                game
                for game in await past.games.summaries(game_id_of(""))
                if game["finished"] and MODES[game["kind"]].once
                if game["id"] == game_id_of(game["label"])
            ]
            on_time = [game["label"] for game in self.finished if _begun(game) <= game["label"]]
            remember_games(self._app.store, on_time)
            self._update()

        self._app.parts.use("past", lambda past: past and asyncio.create_task(run(past)))

    def _update(self) -> None:
        """Write all that depends on the date, now and as each minute begins."""
        self._render()
        self._app.play.refresh()
        self._clock.start(1000 * (60 - window.Date.new().getSeconds()))

    def _render(self) -> None:
        day, saved = today(), self._app.saved
        streak, waiting = pending_streak(saved, day)
        record, game = solved_days(saved.store), saved.read(game_id_of(day))
        moves = record["days"].get(day)
        game_state = _state(game.over if game else day in record["games"])
        puzzle_state = _state(moves is not None)
        game_news = "Done" if game_state == "done" else "Not played yet"
        if game and game.cursor:
            game_news = f"{'Done' if game.over else 'Under way'}: {game.position.score:,} points"
        puzzle_news = "Not solved yet" if moves is None else f"Done: {count(moves, 'move')}"
        noun = "puzzle" if waiting and waiting.target else "game"
        self._panel.render(
            shown={"today-waiting": waiting is not None},
            text={
                "streak": str(streak or ""),
                "today-game": game_news,
                "today-puzzle": puzzle_news,
                "today-yesterday": f"Yesterday's {noun}",
                "today-streak": f"{streak_sentence(saved)} The next ones open in {time_left()}.",
            },
            kind={
                "streak": _state(day in done_days(saved.store)),
                "today-game": game_state,
                "today-puzzle": puzzle_state,
            },
        )
        tab = by_id("to-today")
        tab.title = f"Today: {streak} day streak, game {game_state}, puzzle {puzzle_state}"
        tab.setAttribute("aria-label", tab.title)


def time_left() -> str:
    """How long it is until midnight where the player is, such as "5 h 12 min"."""
    now = window.Date.new()
    midnight = window.Date.new(now.getFullYear(), now.getMonth(), now.getDate() + 1)
    clock_change = midnight.getTimezoneOffset() - now.getTimezoneOffset()
    hours, minutes = divmod(60 * (24 - now.getHours()) - now.getMinutes() + clock_change, 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _begun(summary: "Record") -> str:
    """The date on which a game was begun. Earlier releases noted only when it was last saved."""
    return summary["begun"] or date_of(summary["saved"])


def _state(is_done: bool) -> str:
    return "done" if is_done else "not done"
