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
        f"<dl class=figures>{html}</dl>{_chart(record)}{_tiles(record)}<p class=muted>These count "
        f"games from a real opening, played without help to the end or to 2048.{others}</p>"
    )


def _figure(name: str, number: "int | None") -> str:
    text = "none yet" if number is None else f"{number:,}"
    return f"<div><dt>{name}</dt><dd>{text}</dd></div>"


def _chart(record: Statistics) -> str:
    if len(record.curve) < 2:
        return ""
    top, last = max(record.curve) or 1, len(record.curve) - 1
    points = " ".join(
        [f"{at},{100 - 100 * score / top:.1f}" for at, score in enumerate(record.curve)]
    )
    label = f"Scores over {count(len(record.games), 'game')}, up to {top:,}"
    return (
        f"<div class=heading><h3>Scores over time</h3><span class=muted>up to {top:,}</span></div>"
        f'<svg class=chart viewBox="0 0 {last} 100" preserveAspectRatio=none role=img '
        f'aria-label="{label}"><polygon points="0,100 {points} {last},100"></polygon>'
        f'<polyline points="{points}"></polyline></svg><p class="heading muted dates">'
        f"<span>{day_of(record.games[-1])}</span><span>{day_of(record.games[0])}</span></p>"
    )


def _tiles(record: Statistics) -> str:
    rows = []
    for tile, share in record.reached:
        percent = round(100 * share) or "&lt;1"
        rows.append(
            f'<li><span class="tile {colour(tile)}">{tile}</span> '
            f'<i style="--share:{100 * share:.1f}%"></i> <span>{percent}%</span></li>'
        )
    title = "Games reaching each tile"
    return f'<h3>{title}</h3><ul class=reached aria-label="{title}">{"".join(rows)}</ul>' * bool(
        rows
    )
