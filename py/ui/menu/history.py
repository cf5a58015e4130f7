"""The list of past games."""

from pyscript import window

from py2048.game.game import LINK, OWN, Game
from py2048.game.shelf import Shelf
from ui.board import miniature
from ui.dom import by_id, count, escape


def fill(shelf: Shelf) -> None:
    items = []
    in_play = shelf.in_play()
    for game_id, saved in shelf.listing():
        game = shelf.peek(game_id)
        if game is None or game.kind not in (OWN, LINK) or not len(game.timeline):
            continue
        if game.finished or game_id not in in_play:
            items.append(_item(game, saved))
    by_id("history-list").innerHTML = "".join(items)
    by_id("history-note").textContent = (
        "Choose a finished game to replay it, or an unfinished one to carry on."
        if items
        else "Your games appear here when they end or you start a new one."
    )


def _item(game: Game, saved: int) -> str:
    day = window.Date.new(saved + 0.5).toLocaleDateString()  # a float, or it is cut to 32 bits
    aids = [name for name, used in (("undo", game.undone), ("help", game.helped)) if used]
    notes = [f"Used {' and '.join(aids)}" if aids else "No undo or help"]
    if not game.finished:
        notes.append("unfinished")
    if game.kind == LINK:
        notes.append("from a link" if game.cells is None else "custom start")
    return (
        f'<li><button data-do="menu.reopen {escape(game.id)}">{miniature(game.end.cells)}'
        f"<span><span><b>{game.end.score}</b> points</span> "
        f"<span>Largest tile {max(game.end.cells)} · {count(len(game.timeline), 'move')}</span> "
        f"<span class=muted>{' · '.join(notes)}</span> <span class=muted>{day}</span></span>"
        "</button></li>"
    )
