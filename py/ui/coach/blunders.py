"""Flagging a blunder as it is played, with an offer to take it back."""

from py2048.game.grid import LETTERS
from ui.coach.asking import Asker
from ui.coach.verdict import Verdict, account, option_of
from ui.dom import scroll_to_top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.game.position import Position
    from py2048.messages import Advice
    from ui.app import App

    Played = tuple[str, int, Position, int]  # game's id, moves before it, position, direction

MOVES_SHOWN = 10  # for which a warning stays, so that a quick player sees it


class Blunders:
    def __init__(self, app: "App", verdict: Verdict) -> None:
        self._play, self._verdict = app.play, verdict
        self._asker = Asker(self._update, self._ask)
        self._waiting: list[Played] = []
        self._flagged: Played | None = None
        app.play.watchers.append(self._changed)

    def check(self, played: "Played") -> None:
        self._waiting.append(played)
        self._ask()

    def take_back(self) -> None:
        """With any moves that have followed it."""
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
        game, (game_id, index, _, _) = self._play.game, played
        return game.id == game_id and index < game.cursor <= index + MOVES_SHOWN

    def _ask(self) -> None:
        if self._waiting and not self._asker.busy:
            self._asker.ask("coaching.advise", {"cells": self._waiting[0][2].cells})

    def _update(self, advice: "Advice") -> None:
        if "status" in advice or not self._waiting:
            return
        played = self._waiting.pop(0)
        self._asker.cancel()
        self._ask()
        _, index, position, direction = played
        option = option_of(advice, LETTERS[direction])
        if option["mark"] == "blunder":
            self._flagged = played
            title = f"Move {index + 1:,}: {option['name']} was a blunder"
            text = account(advice, option, name_best=False)
            self._verdict.show(self, title, text, "take_back keep_move", "blunder")
            self._verdict.offer_spawn(position.cells, option, advice["goal"])
            self._verdict.reveal()

    def _changed(self) -> None:
        """A move that has been undone, or left far behind, is no longer of interest."""
        if self._waiting:
            first = self._waiting[0]
            self._waiting = [each for each in self._waiting if self._stands(each)]
            if not self._waiting or self._waiting[0] is not first:
                self._asker.cancel()
                self._ask()
        if self._flagged is not None and not self._stands(self._flagged):
            self._dismiss()
