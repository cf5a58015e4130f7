"""The view for a daily game."""

from py2048.game.days import read_day, seed_of
from py2048.game.game import Game
from py2048.game.links import Link
from py2048.game.modes import DAILY
from py2048.game.rules import CLASSIC
from py2048.saves.daily import pending_streak, solved_days
from ui import dailies
from ui.daily.today import Today, game_id_of, time_left
from ui.dom import Panel, close_dialogs, today
from ui.router import address_of
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class DailyView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._wanted = ""  # The date whose saved game is being looked for.
        self._today = Today(app)
        self._panel = Panel()
        self._counted = ""  # The id of the finished game that Today has last been told of.
        self.open_today, self.catch_up = self._today.open, self._today.catch_up

    def open(self, link: Link) -> None:
        try:
            day = self._wanted = read_day(link.options.get("date", today()))
        except ValueError as error:
            self.app.router.refuse(str(error))
            return

        def found(game: "Game | None") -> None:
            if self._wanted != day:
                return
            if game is None and not dailies.has_begun(day):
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

    def render(self) -> None:
        game = self.app.play.game
        is_over = bool(game.id) and game.over
        if is_over and game.id != self._counted:
            self._counted = game.id
            self._today.catch_up()
        title = dailies.title_of("game", game.label) if game.id else "Daily game"
        self.app.router.set_title(f"{title}: beat {game.beat:,}" if game.beat else title)
        others = [each["score"] for each in self._today.finished if each["id"] != game.id]
        has_streak = is_over or game.label < today()
        self._panel.render(
            shown={
                "daily-rules": not is_over,
                "daily-scores": is_over and bool(others),
                "daily-streak": has_streak,
            },
            html={"daily-scores": _comparison(game.position.score, others) if is_over else ""},
            text={"daily-streak": self._streak() if has_streak else ""},
        )

    def leave(self) -> None:
        self._wanted = ""

    def go(self, address: str) -> None:
        """Leave the Today dialog for the game or the puzzle of today, whichever day is shown."""
        close_dialogs()
        self.app.router.open_address(address)
        self.app.play.board.focus()

    def go_to_yesterday(self) -> None:
        _, waiting = pending_streak(self.app.saved, today())
        self.go(address_of(waiting) if waiting else "#daily")

    def _streak(self) -> str:
        is_done = today() in solved_days(self.app.store)["games"]
        next_game = f"The next game opens in {time_left()}." if is_done else "Today's game is open."
        return f"{dailies.streak_sentence(self.app.saved)} {next_game}"


def _comparison(score: int, others: list[int]) -> str:
    """HTML for a score beside those of the player's other daily games."""
    rows = [("This game", score)]
    if len(others) == 1:
        rows.append(("Your past daily", others[0]))
    elif others:
        rows.append(("Your past best", max(others)))
        rows.append(("Your past average", round(sum(others) / len(others))))
    top = max([1, score] + others)
    items = [
        f'<li><span>{name}</span> <i class=share style="--share:{100 * number // top}%"></i> '
        f"<b>{number:,}</b></li>"
        for name, number in rows
    ]
    return "".join(items)


def _new_game(day: str) -> Game:
    game = Game(DAILY, CLASSIC, seed_of(day))
    game.id, game.label = game_id_of(day), day
    return game
