"""The list of past games."""

from pyscript import window

from py2048.game.modes import MODES
from py2048.game.timeline import TILES
from py2048.game.words import count
from py2048.saves.records import rules_in
from ui.board import miniature
from ui.dom import escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

PAGE = 30  # Show more adds this many games to the list.


def items(summaries: "list[Record]", in_play: list[str], order: str, length: int) -> str:
    """HTML for the first `length` games in this order."""
    games = list(summaries)
    if order == "score":
        games.sort(key=lambda game: (_is_puzzle(game), -game["score"], -game["saved"]))
    elif order == "oldest":
        games.reverse()
    return "".join([_item(game, game["id"] in in_play) for game in games[:length]])


def day_of(game: "Record") -> str:
    """The date on which a game was last played, as the player's locale writes it."""
    time = game["saved"] + 0.5  # MicroPython would cut an integer to 32 bits.
    return str(window.Date.new(time).toLocaleDateString())


def _is_puzzle(game: "Record") -> bool:
    """Whether this is a puzzle: the one kind of played game with no winning tile and no loss."""
    return not MODES[game["kind"]].ends


def _item(game: "Record", is_in_play: bool) -> str:
    cells, mode = tuple([TILES[sign] for sign in game["cells"]]), MODES[game["kind"]]
    aids = [name for name, used in (("undo", game["undone"]), ("help", game["helped"])) if used]
    notes = [f"Used {' and '.join(aids)}" if aids else "No undo or help"]
    result = f"<b>{game['score']}</b> points"
    if _is_puzzle(game):
        result = "<b>Solved</b>" if game["finished"] else "<b>Not solved</b>"
    elif not game["finished"]:
        notes.append("in play" if is_in_play else "unfinished")
    if mode.title:
        title = "custom start" if game["custom"] and mode.retry else mode.title
        notes.append(escape(f"{game['label']} {title}".strip()))
    rules = rules_in(game)
    if not rules.usual_odds:
        notes.append(rules.title)
    return (
        f'<li><button data-do="past.reopen {escape(game["id"])}">{miniature(rules, cells)}'
        f"<span><span>{result}</span> "
        f"<span>Largest tile {max(cells)} · {count(game['moves'], 'move')}</span> "
        f"<span class=muted>{' · '.join(notes)}</span> <span class=muted>{day_of(game)}</span>"
        "</span></button></li>"
    )
