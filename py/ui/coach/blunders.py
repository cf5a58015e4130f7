"""Flagging a blunder as it is played, with an offer to take it back."""

from py2048.game.grid import LETTERS
from ui.coach.asking import Asker
from ui.coach.verdict import Verdict, account, option_of
from ui.dom import scroll_to_top
from ui.workers import grid_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.game.position import Position
    from py2048.messages import Advice
    from ui.app import App

    # A move is known by its game's id, the number of moves before it, its position and direction.
    Played = tuple[str, int, Position, int]

MOVES_SHOWN = 10  # A warning stays for this many moves, so that a quick player sees it.
QUIET_MOVES = 40  # After a blunder that the player keeps, no warning comes for this many moves.
LEAST_CHANCE = 0.25  # Taking a move back is offered only if the best move leaves this chance.


class Blunders:
    def __init__(self, app: "App", verdict: Verdict) -> None:
        self._play, self._verdict = app.play, verdict
        self._asker = Asker(self._update, self._ask)
        self._waiting: list[Played] = []
        self._flagged: Played | None = None
        self._last_warning = ("", 0)  # It has a game's id and a move's index.
        app.play.watchers.append(self._changed)

    def check(self, played: "Played") -> None:
        self._waiting.append(played)
        self._ask()

    def take_back(self) -> None:
        """Undo the blunder, and any moves that have followed it."""
        self._play.catch_up()
        if self._flagged is not None:
            _, index, _, _ = self._flagged
            for _ in range(self._play.game.cursor - index):
                self._play.undo(new_game_too=False)
        scroll_to_top()

    def keep_move(self) -> None:
        self._dismiss()
        scroll_to_top()

    def _dismiss(self) -> None:
        self._flagged = None
        self._verdict.hide(self)

    def _stands(self, played: "Played") -> bool:
        """Whether a move is among the last few of a game that is still going on."""
        game, (game_id, index, _, _) = self._play.game, played
        return game.id == game_id and index < game.cursor <= index + MOVES_SHOWN and not game.over

    def _can_help(self, played: "Played", advice: "Advice") -> bool:
        """Whether a better move is worth going back for, and the player wants to hear of it."""
        (game_id, index, _, _), (warned_id, warned_index) = played, self._last_warning
        if game_id == warned_id and warned_index < index <= warned_index + QUIET_MOVES:
            return False
        return option_of(advice, advice["best"])["bar"] >= LEAST_CHANCE

    def _ask(self) -> None:
        if self._waiting and not self._asker.busy:
            self._asker.ask("coaching.advise", grid_arguments(self._waiting[0][2]))

    def _update(self, advice: "Advice") -> None:
        if "status" in advice or not self._waiting:
            return
        played = self._waiting.pop(0)
        self._asker.cancel()
        self._ask()
        game_id, index, position, direction = played
        option = option_of(advice, LETTERS[direction])
        if option["mark"] == "blunder" and self._stands(played) and self._can_help(played, advice):
            self._flagged, self._last_warning = played, (game_id, index)
            title = f"Move {index + 1:,}: {option['name']} was a blunder"
            text = account(advice, option, name_best=False)
            self._verdict.show(self, title, text, "take_back keep_move", "blunder")
            self._verdict.offer_spawn(position, option, advice["goal"])
            self._verdict.reveal()

    def _changed(self) -> None:
        """A move that has been undone, or left far behind, is no longer of interest."""
        if self._waiting:
            first = self._waiting[0]
            self._waiting = [each for each in self._waiting if self._stands(each)]
            if not self._waiting or self._waiting[0] is not first:
                self._asker.cancel()
                self._ask()
        if self._play.game.cursor <= self._last_warning[1]:
            self._last_warning = ("", 0)
        if self._flagged is not None and not self._stands(self._flagged):
            self._dismiss()
