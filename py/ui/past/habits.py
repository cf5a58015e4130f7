"""The part of Statistics that charts the player's habits over their latest games."""

import asyncio

from py2048.game.rules import Rules
from py2048.game.timeline import DamagedError
from py2048.game.transcript import transcript_of
from py2048.game.words import count, percent
from py2048.habits.rules import HABITS, NOT_MEASURED, Habit
from py2048.saves.records import rules_in
from py2048.saves.statistics import games_for_habits
from ui import workers
from ui.dom import by_id, escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.saves.past import PastGames
    from py2048.saves.records import Record

    Shares = dict[str, float | None]

LATEST = 5  # The figure beside a chart is the mean of this many games.


class HabitCharts:
    """Habits are measured from a game's moves when they are wanted, and are not saved."""

    def __init__(self, games: "PastGames") -> None:
        self._games = games
        self._shares: dict[tuple[str, int], Shares] = {}  # The key is a game's id and date.
        self._wanted: list[Record] = []  # These games are to be drawn, the oldest first.

    def show(self, summaries: "list[Record]", rules: Rules) -> None:
        self._wanted = list(reversed(games_for_habits(summaries, rules)))
        by_id("statistics-habits").innerHTML = (
            "<p class=muted>Measuring your habits…</p>" if self._wanted else ""
        )
        asyncio.create_task(self._measure(self._wanted))

    async def _measure(self, wanted: "list[Record]") -> None:
        keys, transcripts = [], []
        for summary in [each for each in wanted if _key(each) not in self._shares]:
            transcript = await self._transcript(summary["id"])
            if wanted is not self._wanted:
                return
            if transcript is not None:
                keys.append(_key(summary))
                transcripts.append(transcript)

        def measured(update: "Any") -> None:
            self._shares.update(dict(zip(keys, update["shares"])))

        def ended(error: "str | None", line: "int | None") -> None:
            if wanted is self._wanted:
                html = f"<p class=muted>{escape(error)}</p>" if error else self._charts()
                by_id("statistics-habits").innerHTML = html

        if transcripts:
            workers.light.run("teaching.measure", {"games": transcripts}, measured, ended)
        else:
            ended(None, None)

    async def _transcript(self, game_id: str) -> "dict[str, Any] | None":
        """A game's transcript as a job takes it. None if its moves are not kept, or are damaged."""
        game = await self._games.look_at(game_id)
        await self._games.pause()
        if game is None or game.seed is None:
            return None
        try:
            transcript = transcript_of(game)
        except DamagedError:
            return None
        if game.inherited:  # These moves are charted with the game that they were made in.
            transcript.skipped.append((0, game.inherited))
        return transcript.arguments()

    def _charts(self) -> str:
        games = [(each, self._shares.get(_key(each), {})) for each in self._wanted]
        games = [(each, shares) for each, shares in games if set(shares.values()) - {None}]
        if not games:
            return ""
        legend = "Each bar is a game, and the dashed line is a good player."
        if any(summary["helped"] for summary, _ in games):
            legend += " Striped games were assisted."
        measured = [
            habit for habit in HABITS if any(each[habit.name] is not None for _, each in games)
        ]
        if len(measured) < len(HABITS):
            legend += f" {NOT_MEASURED}"
        charts = "".join([_chart(habit, games) for habit in measured])
        title = f"Habits in your last {count(len(games), 'game')}" if games[1:] else "Habits"
        return f"<h3>{title}</h3>{charts}<p class=muted>{legend}</p>"


def _key(summary: "Record") -> tuple[str, int]:
    return summary["id"], summary["saved"]


def _chart(habit: Habit, games: "list[tuple[Record, Shares]]") -> str:
    method = habit.share_of_method(rules_in(games[0][0]))
    bars, spoken, measured = [], [], []
    for summary, shares in games:
        share, kind = shares[habit.name], "assisted" if summary["helped"] else ""
        bars.append(f'<i class="{kind}" style="height:{100 * (share or 0):.0f}%"></i>')
        spoken.append(f"{'too few moves' if share is None else percent(share)} {kind}".strip())
        if share is not None:
            measured.append(share)
    latest = measured[-LATEST:]
    aside = f"lately {percent(sum(latest) / len(latest))}, a good player {percent(method)}"
    label = escape(f"{habit.title}, oldest game first: {', '.join(spoken)}")
    return (
        f"<div class=heading><span>{habit.title}</span>"
        f"<span class=muted>{escape(aside)}</span></div>"
        f'<div class=bars role=img aria-label="{label}" style="--method:{100 * method:.0f}%">'
        f"{''.join(bars)}</div>"
    )
