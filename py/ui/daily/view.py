"""Open the day's game. Its id is its date, so there is only ever one."""

from py2048.game.days import read_day, seed_of
from py2048.game.game import Game
from py2048.game.links import Link
from py2048.game.modes import DAILY
from ui.dom import today
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class DailyView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._wanted = ""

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
            else:
                self.app.router.replace_game(game or _new_game(day))

        self.app.router.show_empty_board(DAILY, 4, "Daily game")
        self.app.play.find(_id_of(day), found)

    def enter(self) -> None:
        day = self.app.play.game.label
        self.app.router.set_title("Today's game" if day == today() else f"Game of {day}")

    def leave(self) -> None:
        self._wanted = ""


def _id_of(day: str) -> str:
    return f"daily-{day}"


def _new_game(day: str) -> Game:
    game = Game(DAILY, 4, seed_of(day))
    game.id, game.label = _id_of(day), day
    return game
