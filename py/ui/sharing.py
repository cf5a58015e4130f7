"""A game as a link, a replay or a result to share."""

from py2048.game.game import Game
from py2048.game.links import MAX_MOVES, play_address
from py2048.game.modes import REPLAY
from py2048.game.position import Position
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
    from py2048.saves.games import SavedGames
    from ui.app import App

# Each square, after the largest tile that it stands for. Larger tiles are yellow.
_SQUARES = ((0, "⬛"), (4, "⬜"), (16, "🟩"), (64, "🟧"), (128, "🟥"), (512, "🟪"), (1024, "🟦"))


def transcribe(game: Game) -> "Transcript | None":
    """All of a replay, or a game less its undone moves. None, with a message, if any are lost."""
    try:
        return transcript_of(game)
    except DamagedError:
        messages.alert(LOST_MOVES, "game")
        return None


def copy_replay_link(game: Game) -> None:
    """Copy a link that replays the game, or that opens its start if it has no moves."""
    transcript = transcribe(game)
    if transcript is None:
        return
    if len(transcript.moves) > MAX_MOVES:
        messages.alert(
            f"A link holds up to {MAX_MOVES:,} moves. Export in the menu saves more.", "game"
        )
    elif transcript.moves:
        files.copy_link(transcript.address())
    elif game.mode.follows:
        files.copy_link(address_of(game))
    else:
        files.copy_link(play_address(game.rules, game.seed, game.cells))


def share_result(game: Game, saved: "SavedGames") -> None:
    """Share a result with none of its moves. A game's link challenges others to beat its score."""
    address, label, score = address_of(game), game.label, game.position.score
    if game.target:
        squares = "🟩" * game.par + "🟨" * min(game.cursor - game.par, 10)
        name = f"puzzle {label}"
        facts = [f"{squares}\n{game.target} in {count(game.cursor, 'move')}", f"par {game.par}"]
    else:
        name = f"daily game {label}" if label else game.rules.title
        facts = [f"{score:,} points", f"largest tile {max(game.position.cells)}"]
        facts.append(count(game.cursor, "move"))
        if game.undone:
            facts.append("with undo")
        if score:
            address += f"&beat={score}"
        if game.mode.once and not game.over:  # The score will move on, and the link will not.
            game.shared = score
            saved.amend(game)
    if game.helped:
        facts.append("with help")
    if label == today() and (days := streak_of(saved.store, label)) > 1:
        facts.append(f"{days} days in a row")
    lines = [", ".join(facts)] + ([] if game.target else _squares(game.position))
    if game.imported:  # A link to its start would give other new tiles.
        name, address = f"imported {name} game", ""
    files.share("\n".join([f"py2048 {name}"] + lines + [files.link_to(address)]))


def _squares(position: Position) -> list[str]:
    """Each row of a board, as squares in about the colours of its tiles."""
    squares = [_square(tile) for tile in position.cells]
    width = position.rules.columns
    return ["".join(squares[first : first + width]) for first in range(0, len(squares), width)]


def _square(tile: int) -> str:
    return ([square for largest, square in _SQUARES if tile <= largest] or ["🟨"])[0]


def show_replay(app: "App", game: Game, cursor: int) -> None:
    """Put a copy of the game on the board to watch, after `cursor` moves."""
    transcript = transcribe(game)
    if transcript is not None:
        replay = game.fork(REPLAY)
        if game.mode.played:
            replay.drop_future()
        replay.seek(cursor)
        app.router.open_game(replay, transcript.address())
