"""A puzzle: make this tile with no new tiles. The solver sets it, and watches for a dead end."""

from py2048.game.days import read_day
from py2048.game.game import Game
from py2048.game.links import Link, grid_address
from py2048.game.modes import PUZZLE
from py2048.game.rules import CLASSIC, Rules
from py2048.game.words import count
from py2048.saves.daily import remember_day, solved_days
from py2048.saves.games import fresh_seed
from ui import dailies, files, messages, workers
from ui.dom import Panel, by_id, close_dialogs, reveal, show_dialog, today
from ui.puzzle import calendar
from ui.router import address_of
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Advice, ShownPuzzle
    from ui.app import App
    from ui.workers import Job

LEVELS = {"easy": "Easy", "medium": "Medium", "hard": "Hard"}


class PuzzleView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._job: Job | None = None
        self._checked: tuple[int, ...] = ()  # The cells that were last checked for a dead end.
        self._wanted = ""  # The date whose saved game is being looked for.
        self._month = ""
        self._dead_end = ""  # Why the target cannot be made from those cells, if it cannot.
        self._panel = Panel()
        app.parts.use("daily", lambda _: None)  # Its clock renders this view at midnight.

    def open(self, link: Link) -> None:
        self.app.router.show_empty_board(PUZZLE, link.rules, "Puzzle")
        if link.cells is not None:
            self._ask(
                "solving.linked_puzzle",
                {"cells": link.cells, "size": str(link.rules)},
                "",
                link.rules,
            )
        elif "level" in link.options:
            level = link.options["level"].lower()
            self._ask("solving.endless_puzzle", {"level": level, "seed": fresh_seed()}, "")
        else:
            try:
                day = self._wanted = read_day(link.options.get("date", today()))
            except ValueError as error:
                self.app.router.refuse(str(error))
                return
            self.app.play.find(self._id_for(day), lambda game: self._open_day(day, game))

    def render(self) -> None:
        game = self.app.play.game
        if game.position.cells != self._checked:
            self._check(game)
        title = dailies.title_of("puzzle", game.label) if game.id else "Puzzle"
        self.app.router.set_title(f"{LEVELS[game.label]} puzzle" if game.label in LEVELS else title)
        self._panel.render(
            shown={"puzzle-progress": not game.id, "puzzle-lost": bool(self._dead_end)},
            enabled={
                "puzzle-restart": game.cursor > 0 or game.helped,
                "puzzle-link": bool(game.id),
            },
            text={
                "puzzle-target": str(game.target or "…"),
                "puzzle-par": str(game.par or "…"),
                "puzzle-goal": _goal(game),
                "puzzle-lost": self._dead_end,
                "puzzle-days": self._record(game.label),
            },
        )

    def leave(self) -> None:
        self._cancel()
        self._checked, self._wanted = (), ""

    def choose(self, level: str) -> None:
        self.app.router.open_address("#puzzle" if level == "today" else f"#puzzle?level={level}")
        self.app.play.board.focus()

    def another(self) -> None:
        label = self.app.play.game.label
        self.choose(label if label in LEVELS else "medium")

    def restart(self) -> None:
        """Begin a fresh attempt. Redo brings the last one back, unless it had hints."""
        self.app.play.catch_up()
        game = self.app.play.game
        game.seek(0)
        if game.helped:
            self.app.play.change(Game.drop_future)
        game.helped = game.undone = False
        self.app.play.seek(0)

    def show_calendar(self, step: str = "") -> None:
        self._month = calendar.month_after(self._month, int(step)) if step else today()[:7]
        calendar.fill(self._month, solved_days(self.app.store)["days"], today())
        if not step:
            show_dialog("calendar")

    def choose_day(self, day: str) -> None:
        close_dialogs()
        self.app.router.open_address(f"#puzzle?date={day}")
        self.app.play.board.focus()

    def copy_link(self) -> None:
        files.copy_link(address_of(self.app.play.game))

    def _id_for(self, day: str) -> str:
        """Return the id of a day's puzzle. In older saves it is random, so we search for it."""
        for game in self.app.saved.mentioning(day):
            if game.target and game.label == day:
                return game.id
        return f"puzzle-{day}"

    def _open_day(self, day: str, begun: "Game | None") -> None:
        if day != self._wanted:
            return
        if begun is not None:
            self.app.router.replace_game(begun)
        elif not dailies.has_begun(day):
            messages.toast(f"It is not {day} yet, so this does not count as that day's puzzle.")
            self._ask("solving.daily_puzzle", {"date": day}, "")
        else:
            self._ask("solving.daily_puzzle", {"date": day}, day)

    def _ask(self, name: str, args: "dict[str, Any]", day: str, rules: Rules = CLASSIC) -> None:
        self._job = workers.light.run(
            name, args, lambda puzzle: self._set(puzzle, day, rules), self._ended
        )

    def _set(self, puzzle: "ShownPuzzle", day: str, rules: Rules) -> None:
        cells = tuple(puzzle["cells"])
        game = Game(PUZZLE, rules, None, cells)
        game.target, game.par, game.label = puzzle["target"], puzzle["par"], day or puzzle["level"]
        game.id = f"puzzle-{day}" if day else ""
        self.app.router.replace_game(game, "" if day else grid_address("puzzle", rules, cells))

    def _ended(self, error: "str | None", line: "int | None") -> None:
        if error is not None:
            self.app.router.refuse(error)

    def _cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()

    def _check(self, game: Game) -> None:
        """At a new position, record a daily puzzle that is solved, or look for a dead end."""

        def checked(verdict: "Advice") -> None:
            if verdict["lost"]:
                self._dead_end = verdict["note"] + " Undo or restart."
                self.render()
                reveal(by_id("puzzle-lost"))

        self._checked, self._dead_end = game.position.cells, ""
        self._cancel()
        if game.solved and game.label not in LEVELS:
            remember_day(self.app.store, game.label, game.cursor, game.begun or today())
            self.app.do("daily.catch_up")
        elif game.cursor and not game.solved:
            args = workers.grid_arguments(game.position, target=game.target)
            self._job = workers.light.run("solving.next_move", args, checked, lambda *_: None)

    def _record(self, label: str) -> str:
        """Describe the player's record in daily puzzles, and in this one if it is daily."""
        days = solved_days(self.app.store)["days"]
        if not days:
            return "A new puzzle every day, the same for everyone."
        this = f"You solved this one in {count(days[label], 'move')}. " if label in days else ""
        return f"{this}Daily puzzles solved: {len(days)}. {dailies.streak_sentence(self.app.saved)}"


def _goal(game: Game) -> str:
    if not game.id:
        return "The solver is setting the puzzle…"
    if game.solved:
        return f"You made {game.target} in {count(game.cursor, 'move')}. Par is {game.par}."
    return f"Make {game.target} with no new tiles. Par is {game.par}, proven the fewest moves."
