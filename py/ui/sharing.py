"""A game as a link or a replay."""

from py2048.game.game import REPLAY, Game
from py2048.game.links import MAX_MOVES, play_address, replay_address
from py2048.game.timeline import DamagedError
from ui import files, messages
from ui.play import LOST_MOVES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def moves_of(game: Game) -> "str | None":
    """All of a game's moves, or None, with a message, if some are lost."""
    try:
        return game.timeline.letters()
    except DamagedError:
        messages.alert(LOST_MOVES)
        return None


def moves_that_stand(game: Game) -> "str | None":
    """The moves of a replay as a whole, or of a game in play without those undone."""
    moves = moves_of(game)
    return moves if moves is None or game.kind == REPLAY else moves[: game.cursor]


def copy_replay_link(game: Game) -> None:
    moves = moves_that_stand(game)
    if moves is None:
        return
    if len(moves) > MAX_MOVES:
        messages.alert(f"A link holds up to {MAX_MOVES:,} moves. Export in the menu saves more.")
    elif moves:
        files.copy_link(replay_address(game.size, game.seed, game.cells, moves))
    else:
        files.copy_link(play_address(game.size, game.seed, game.cells))


def show_replay(app: "App", game: Game, cursor: int) -> None:
    """Put a copy of the game on the board to watch, after `cursor` moves."""
    moves = moves_of(game)
    if moves is not None:
        replay = game.fork(app.store, REPLAY)
        replay.seek(cursor)
        app.router.visit(
            replay, replay_address(game.size, game.seed, game.cells, moves[:MAX_MOVES])
        )
