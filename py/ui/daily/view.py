"""The view for a daily game."""

from py2048.game.days import read_day, seed_of
from py2048.game.game import Game
from py2048.game.links import Link
from py2048.game.modes import DAILY
from py2048.game.rules import CLASSIC
from ui.daily.today import Today, game_id_of
from ui.daily.yardstick import Yardstick
from ui.dom import close_dialogs, today
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class DailyView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._wanted = ""  # The date whose saved game is being looked for.
        self._today = Today(app)
        self._yardstick = Yardstick(self._today)
        self.open_today, self.catch_up = self._today.open, self._today.catch_up
        app.play.watchers.append(self._refresh)

    def open(self, link: Link) -> None:
        try:
            day = self._wanted = read_day(link.options.get("date", today()))
        except ValueError as error:
            self.app.router.refuse(str(error))
            return

        def found(game: "Game | None") -> None:
            if self._wanted != day:
                return
            if game is None and day > today():
                self.app.router.refuse(f"the game of {day} opens on that day")
                return
            game = game or _new_game(day)
            # A link with the player's own score is their own, and no challenge.
            if link.beat and link.beat not in (game.beat, game.position.score, game.shared):
                game.beat = link.beat
                self.app.saved.amend(game)
            self.app.router.replace_game(game)

        self.app.router.show_empty_board(DAILY, CLASSIC, "Daily game")
        self.app.play.find(game_id_of(day), found)

    def enter(self) -> None:
        game = self.app.play.game
        title = "Today's game" if game.label == today() else f"Game of {game.label}"
        self.app.router.set_title(f"{title}: beat {game.beat:,}" if game.beat else title)

    def leave(self) -> None:
        self._wanted = ""
        self._yardstick.show(None)

    def go(self, address: str) -> None:
        """Leave the Today dialog for the game or the puzzle of today, whichever day is shown."""
        close_dialogs()
        self.app.router.open_address(address)
        self.app.play.board.focus()

    def _refresh(self) -> None:
        game = self.app.play.game
        if self.app.router.view is self:
            self._yardstick.show(game if game.mode is DAILY and game.id and game.over else None)


def _new_game(day: str) -> Game:
    game = Game(DAILY, CLASSIC, seed_of(day))
    game.id, game.label = game_id_of(day), day
    return game
