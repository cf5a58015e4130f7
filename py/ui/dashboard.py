"""What surrounds the board: the scores, the buttons and a line of help."""

from py2048.game.game import Game
from ui.dom import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

TIP_MOVES = 5  # A line of help stays for this many moves.
HELP_COST = "With help, this game no longer counts for Best."


def outcome(game: Game) -> tuple[str, str]:
    """The title of the game's ending, and whether that is a "win" or a "loss". Else both are ""."""
    if game.won:
        return f"{game.rules.winning_tile}! You win", "win"
    if game.solved and game.helped:
        return "Solved with hints", "win"
    if game.solved:
        return "Solved in par!" if game.cursor == game.par else f"Solved in {game.cursor}", "win"
    if not (game.mode.ends and game.over) or not any(game.position.cells) or game.tile_in_doubt:
        return "", ""
    return ("You win!", "win") if 0 < game.beat < game.position.score else ("Game over", "loss")


class State:
    """All that the dashboard shows, apart from the game and the best scores."""

    def __init__(self) -> None:
        self.can_undo = self.can_redo = False
        self.is_ahead = False  # Whether it numbers the move that is to come.
        self.first_help = ("", 0)  # The game and the move at which the player first had help.


class Dashboard:
    def __init__(self) -> None:
        self._panel = Panel()

    def render(self, state: State, game: Game, best: "Record") -> None:
        mode, score = game.mode, game.position.score
        title, kind = outcome(game)
        going = not (title or game.over)
        is_first = best["game"] == game.id or not (best["score"] or game.helped)
        is_assisted = game.helped and game.competes
        helped_id, helped_at = state.first_help
        tells_cost = is_assisted and game.id == helped_id and game.cursor < helped_at + TIP_MOVES
        can_autoplay = mode.autoplay and game.seed is not None
        best_assisted = max(best["assisted"], score) if is_assisted else 0
        self._panel.render(
            shown={
                "assisted-stat": is_assisted,
                "moves-stat": not game.competes and bool(game.id),
                "new-game": not title or game.won,  # The ending has its own.
                "undo": mode.undo,
                "redo": state.can_redo,
                "hint": mode.hint,
                "tip": going and game.ranked and is_first and game.cursor < TIP_MOVES,
                "ending": bool(title),
            },
            enabled={
                "undo": state.can_undo,
                "hint": going and mode.hint and not game.awaits_tile,
                "autoplay": going and can_autoplay,
            },
            text={
                "score": str(score),
                "best": str(best["score"]),
                "assisted": str(best_assisted),
                "moves": str(game.cursor + state.is_ahead),
                "moves-label": "Move" if state.is_ahead else "Moves",
                "tip-tile": str(game.rules.winning_tile),
                "help-cost": HELP_COST if tells_cost else "",
            },
            kind={
                "score": _length(score),
                "best": _length(best["score"]),
                "assisted": _length(best_assisted),
                "score-stat": "assisted" if game.helped else "",
                "autoplay": "beside-hint" if can_autoplay and game.helped else "elsewhere",
            },
        )
        if title:
            from ui import ending  # Most visits start with no ending, and need not wait for this.

            ending.render(game, best, title, kind)


def _length(score: int) -> str:
    return "long" if score > 999_999 else "short"
