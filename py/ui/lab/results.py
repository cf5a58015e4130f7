"""The results card, drawn from the view that jobs/lab_report.py sends."""

from pyscript import document

from ui.board import colour
from ui.dom import by_id, escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RUNS, _EARLIER_RUNS = ["This run", "Previous"], ["Last run", "Before it"]


def show(view: "dict[str, Any] | None", is_earlier: bool = False) -> None:
    card = by_id("lab-results")
    card.hidden = view is None
    by_id("lab-empty").hidden = view is not None
    if view is None:
        return
    runs = (_EARLIER_RUNS if is_earlier else _RUNS)[: 2 if view["verdict"] else 1]
    focused = document.activeElement.id if card.contains(document.activeElement) else ""
    card.innerHTML = (
        (_verdict(view["verdict"]) if view["verdict"] else "")
        + _figures(view["figures"], runs)
        + _histogram(view["histogram"], runs)
        + _tiles(view["tiles"], runs)
        + _replays(view["replays"])
    )
    if focused:
        by_id(focused).focus()


def _cells(tag: str, texts: list[str]) -> str:
    return "".join([f"<{tag}>{escape(text)}</{tag}>" for text in texts])


def _table(style: str, name: str, heads: list[str], rows: list[str]) -> str:
    head = f'<th><span class="unseen">{heads[0]}</span></th>' + _cells("th", heads[1:])
    body = "".join([f"<tr>{row}</tr>" for row in rows])
    return f'<table class="{style}" aria-label="{name}"><thead><tr>{head}<tbody>{body}</table>'


def _verdict(verdict: dict[str, str]) -> str:
    form = (
        '<p class="verdict {tone}"><strong>{change}</strong> <span>{title}</span> <small>{detail}'
    )
    return form.format(**verdict) + "</small></p>"


def _figures(figures: list[list[str]], runs: list[str]) -> str:
    rows = [f'<th scope="row">{figure[0]}</th>' + _cells("td", figure[1:]) for figure in figures]
    return _table("lab-figures", "Figures", ["Figure"] + runs, rows)


def _histogram(histogram: "dict[str, Any]", runs: list[str]) -> str:
    bins = ""
    for each in histogram["bins"]:
        bars = "".join([f'<i style="height:{height:g}%"></i>' for height in each["heights"]])
        bins += f'<div title="{escape(each["label"])}">{bars}</div>'
    legend = "".join([f"<span><i></i>{run}</span>" for run in runs]) if len(runs) > 1 else ""
    label, axis = escape(histogram["label"]), _cells("span", histogram["axis"])
    return (
        '<div class="heading"><h3>Scores</h3>'
        + f'<p class="legend" aria-hidden="true">{legend}</p></div>'
        + f'<div class="histogram" role="img" aria-label="{label}">{bins}</div>'
        + f'<p class="axis" aria-hidden="true">{axis}</p>'
    )


def _tiles(tiles: "list[dict[str, Any]]", runs: list[str]) -> str:
    form = (
        '<th scope="row"><span class="tile {colour}">{tile}</span></th>'
        '<td><div class="share"><span style="--share:{bar:.1f}%"></span><b>{share}</b></div></td>'
    )
    rows = [
        form.format(share=escape(row["cells"][0]), colour=colour(row["tile"]), **row)
        + _cells("td", row["cells"][1:])
        for row in tiles
    ]
    name = "Games reaching each tile"
    heads = ["Tile"] + runs + (["Change"] if len(runs) > 1 else [])
    return f"<h3>{name}</h3>" + _table("lab-tiles", name, heads, rows)


def _replays(replays: list[dict[str, str]]) -> str:
    form = '<a id="lab-replay-{0}" href="{1}">{label} <small>{detail}</small></a>'
    links = [form.format(at, escape(each["address"]), **each) for at, each in enumerate(replays)]
    return '<h3>Watch a replay</h3><div class="lab-replays">' + "".join(links) + "</div>"
