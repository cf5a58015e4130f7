"""The Statistics dialog."""

from py2048.game.rules import CLASSIC, read_rules
from py2048.game.words import count, percent
from py2048.saves.statistics import RECENT, Statistics
from ui.board import colour
from ui.dom import by_id, escape
from ui.past.history import day_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record
    from ui.app import App
    from ui.past.habits import HabitCharts


def fill(app: "App", summaries: "list[Record]", habits: "HabitCharts") -> None:
    """Draw the dialog's contents for the size that is chosen in it."""
    rules = read_rules(by_id("statistics-size").value)
    record = Statistics(summaries, rules, app.saved.best(rules))
    recent = min(len(record.games), RECENT)
    games = f"Games, {record.assisted:,} assisted" if record.assisted else "Games"
    figures = (
        (games, len(record.games) + record.assisted),
        ("Best score", record.best),
        ("Best without undo", record.best_without_undo),
        (f"Average of last {recent}" if recent > 1 else "Recent average", record.recent_average),
    )
    html = "".join([_figure(name, number) for name, number in figures])
    accuracy = _accuracy(record) if rules == CLASSIC else ""  # The coach rates no other size.
    others = f" Not counted: {record.unfinished:,} unfinished." if record.unfinished else ""
    by_id("statistics-body").innerHTML = (
        f"<dl class=figures>{html}</dl><div class=stack id=statistics-habits></div>"
        f"{_scores(record)}{_tiles(record)}<p class=muted>Scores and tiles count games from a real "
        f"opening, played without help to the end or to {rules.winning_tile}.{others}</p>"
        f"{accuracy}"
    )
    habits.show(summaries, rules)


def _figure(name: str, number: "int | None") -> str:
    text = "none yet" if number is None else f"{number:,}"
    return f"<div><dt>{name}</dt><dd>{text}</dd></div>"


def _scores(record: Statistics) -> str:
    """HTML for the chart of scores, once there are two to draw."""
    if len(record.curve) < 2:
        return ""
    top = max(record.curve) or 1
    scale = f"up to {top:,}"
    if len(record.curve) < len(record.games):
        scale = "averages " + scale
    label = f"Scores over {count(len(record.games), 'game')}, {scale}"
    chart = _chart(record.curve, top, label, record.games)
    return _heading("Scores over time", scale) + chart


def _accuracy(record: Statistics) -> str:
    if record.recent_accuracy is None:
        return "<p class=muted>Review games in the expert view to chart your accuracy.</p>"
    average, reviewed = f"{record.recent_accuracy / 10:.1f}", len(record.reviewed)
    if reviewed == 1:
        advice = "<p class=muted>Review another game to see it over time.</p>"
        return _heading("Accuracy", average) + advice
    label = f"Accuracy over {reviewed:,} reviewed games, from 0 to 100"
    chart = _chart(record.accuracies, 1000, label, record.reviewed)
    return _heading("Accuracy over time", f"{average} in the last {min(reviewed, RECENT)}") + chart


def _heading(title: str, aside: str) -> str:
    return f"<div class=heading><h3>{title}</h3><span class=muted>{aside}</span></div>"


def _chart(curve: list[int], top: int, label: str, games: "list[Record]") -> str:
    last = len(curve) - 1
    points = " ".join([f"{at},{100 - 100 * value / top:.1f}" for at, value in enumerate(curve)])
    return (
        f'<svg class=chart viewBox="0 0 {last} 100" preserveAspectRatio=none role=img '
        f'aria-label="{label}"><polygon points="0,100 {points} {last},100"></polygon>'
        f'<polyline points="{points}"></polyline></svg><p class="heading muted dates">'
        f"<span>{day_of(games[-1])}</span><span>{day_of(games[0])}</span></p>"
    )


def _tiles(record: Statistics) -> str:
    if not record.reached:
        return ""
    rows = [
        f'<li><span class="tile {colour(tile)}">{tile}</span> '
        f'<i class=share style="--share:{100 * share:.1f}%"></i> '
        f"<span>{escape(percent(share))}</span></li>"
        for tile, share in record.reached
    ]
    title = "Games reaching each tile"
    return f'<h3>{title}</h3><ul class=reached aria-label="{title}">{"".join(rows)}</ul>'
