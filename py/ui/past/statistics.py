"""The Statistics dialog."""

from py2048.game.words import count
from py2048.saves.statistics import RECENT, Statistics
from ui.board import colour
from ui.dom import by_id
from ui.past.history import day_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record
    from ui.app import App


def fill(app: "App", summaries: "list[Record]") -> None:
    size = int(by_id("statistics-size").value)
    record = Statistics(summaries, size, app.saved.best(size))
    recent = min(len(record.games), RECENT)
    figures = (
        ("Games", len(record.games)),
        ("Best score", record.best),
        ("Best without undo", record.best_without_undo),
        (f"Average of last {recent}" if recent > 1 else "Recent average", record.recent_average),
    )
    html = "".join([_figure(name, number) for name, number in figures])
    others = f" Not counted: {record.unfinished:,} unfinished." if record.unfinished else ""
    by_id("statistics-body").innerHTML = (
        f"<dl class=figures>{html}</dl>{_scores(record)}{_tiles(record)}<p class=muted>These count "
        f"games from a real opening, played without help to the end or to 2048.{others}</p>"
        + _accuracy(record)
        * (size == 4)
    )


def _figure(name: str, number: "int | None") -> str:
    text = "none yet" if number is None else f"{number:,}"
    return f"<div><dt>{name}</dt><dd>{text}</dd></div>"


def _scores(record: Statistics) -> str:
    if len(record.curve) < 2:
        return ""
    top = max(record.curve) or 1
    label = f"Scores over {count(len(record.games), 'game')}, up to {top:,}"
    chart = _chart(record.curve, top, label, record.games)
    return _heading("Scores over time", f"up to {top:,}") + chart


def _accuracy(record: Statistics) -> str:
    reviewed = count(len(record.reviewed), "reviewed game")
    if record.recent_accuracy is None:
        return "<p class=muted>Review your games to see your accuracy over time.</p>"
    recent = min(len(record.reviewed), RECENT)
    average = f"{record.recent_accuracy / 10:.1f}" + f" in the last {recent}" * (recent > 1)
    curve = record.accuracies * (2 if len(record.accuracies) == 1 else 1)
    chart = _chart(curve, 1000, f"Accuracy over {reviewed}, from 0 to 100", record.reviewed)
    return _heading("Accuracy over time", average) + chart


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
    rows = []
    for tile, share in record.reached:
        percent = round(100 * share) or "&lt;1"
        rows.append(
            f'<li><span class="tile {colour(tile)}">{tile}</span> '
            f'<i class=share style="--share:{100 * share:.1f}%"></i> <span>{percent}%</span></li>'
        )
    title = "Games reaching each tile"
    return f'<h3>{title}</h3><ul class=reached aria-label="{title}">{"".join(rows)}</ul>' * bool(
        rows
    )
