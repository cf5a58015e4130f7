"""A game as a link, a replay or a result to share."""

from py2048.game.game import Game
from py2048.game.links import MAX_MOVES, play_address
from py2048.game.modes import REPLAY
from py2048.game.timeline import DamagedError
from py2048.game.transcript import Transcript, transcript_of
from py2048.game.words import count
from py2048.saves.daily import streak_of
from ui import files, messages
from ui.dom import today
from ui.play import LOST_MOVES
from ui.router import address_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.store import Store
    from ui.app import App


def transcribe(game: Game) -> "Transcript | None":
    """All of a replay, or a game less its undone moves. None, with a message, if any are lost."""
    try:
        return transcript_of(game)
    except DamagedError:
        messages.alert(LOST_MOVES, "game")
        return None


def copy_replay_link(game: Game) -> None:
    transcript = transcribe(game)
    if transcript is None:
        return
    if len(transcript.moves) > MAX_MOVES:
        messages.alert(
            f"A link holds up to {MAX_MOVES:,} moves. Export in the menu saves more.", "game"
        )
    elif transcript.moves:
        files.copy_link(transcript.address())
    else:
        files.copy_link(play_address(game.size, game.seed, game.cells))


def share_result(game: Game, store: "Store") -> None:
    """A game or a puzzle that others play too is told of without any of its moves."""
    address, label = address_of(game), game.label
    notes = ["with help"] if game.helped else []
    if game.target:
        extra = game.cursor - game.par
        name, squares = f"puzzle {label}", "🟩" * game.par + "🟨" * min(extra, 10) + "\n"
        result = f"{squares}{game.target} in {count(game.cursor, 'move')}, par {game.par}"
        if label == today() and (days := streak_of(store, label)) > 1:
            notes.append(f"{days} days in a row")
    else:
        name = f"daily game {label}" if label else f"{game.size}\u00d7{game.size}"
        result = f"{game.position.score:,} points, largest tile {max(game.position.cells)}"
        notes = [count(game.cursor, "move")] + ["with undo"] * game.undone + notes
    if game.imported:  # a link to its start would deal other tiles
        name, address = f"imported {name} game", ""
    files.share(f"py2048 {name}\n{', '.join([result] + notes)}\n{files.link_to(address)}")


def show_replay(app: "App", game: Game, cursor: int) -> None:
    """Put a copy of the game on the board to watch, after `cursor` moves."""
    transcript = transcribe(game)
    if transcript is not None:
        replay = game.fork(REPLAY)
        if game.mode.played:
            replay.drop_future()
        replay.seek(cursor)
        app.router.open_game(replay, transcript.address())
