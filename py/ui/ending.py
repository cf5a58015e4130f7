"""The ending that is drawn over the board: a win, a loss or a solved puzzle."""

from py2048.game.game import Game
from ui.board import colour
from ui.dom import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

PIECES = 36  # A win has this many pieces of confetti.

_panel = Panel()


def render(game: Game, best: "Record", title: str, kind: str) -> None:
    is_last = game.mode.ends and not game.won  # No move can follow this ending.
    _panel.render(
        shown={
            "keep-going": game.won,
            "ending-new": is_last,
            "ending-retry": is_last and game.mode.retry,
            "ending-review": is_last and game.cursor > 0 and game.seed is not None,
            "ending-another": game.solved,
        },
        text={"ending-title": title, "ending-line": challenge_result(game)},
        html={
            "ending-facts": _facts(game, best) if game.mode.ends else "",
            "confetti": _confetti() if kind == "win" and not (game.solved and game.helped) else "",
        },
        kind={"ending": kind},
    )


def challenge_result(game: Game) -> str:
    """Who won, at an ending of a game with a score to beat. Otherwise it is ""."""
    score = game.position.score
    if not game.beat:
        return ""
    if score < game.beat:
        return f"The challenger won, by {game.beat:,} to your {score:,}."
    result = f"A tie, at {score:,}"
    if score > game.beat:
        result = f"{'' if game.won else 'Game over. '}You won, by {score:,} to {game.beat:,}"
    if game.helped or game.undone:
        result += ", with help" if game.helped else ", with undo"
    return result + "."


def _facts(game: Game, best: "Record") -> str:
    """HTML for the game's score, moves and time."""
    score, seconds = game.position.score, game.milliseconds // 1000
    is_best = game.ranked and best["game"] == game.id and best["score"] == score
    facts = [("<mark>New best</mark>" if is_best else "Points", f"{score:,}")]
    facts.append(("Moves made", f"{game.cursor:,}"))
    if game.milliseconds:  # Followed games, and those of the first release, have no time.
        hours = f"{seconds // 3600}:" if seconds >= 3600 else ""
        minutes = f"{seconds // 60 % 60:02d}" if hours else seconds // 60
        facts.append(("Time", f"{hours}{minutes}:{seconds % 60:02d}"))
    return "".join([f"<div><dt>{name}</dt><dd>{text}</dd></div>" for name, text in facts])


def _confetti() -> str:
    """HTML for the pieces, in the colours of the tiles. Remainders scatter them."""
    pieces = [
        f'<i class={colour(4096 << number % 6)} style="--x:{number * 37 % 100}%;'
        f'--wait:{300 + number * 431 % 1500}ms;--turn:{number % 5 - 2}.5"></i>'
        for number in range(PIECES)
    ]
    return "".join(pieces)
