"""A puzzle: make this tile with no new tiles. The solver sets it, and watches for a dead end."""

from py2048.game.days import read_day
from py2048.game.game import Game
from py2048.game.links import Link, grid_address
from py2048.game.modes import PUZZLE
from py2048.game.rules import CLASSIC, Rules
from py2048.game.words import count
from py2048.saves.daily import remember_day, solved_days, streak_of
from py2048.saves.games import fresh_seed
from ui import files, messages, workers
from ui.dom import by_id, close_dialogs, enable, reveal, show_dialog, today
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
        app.play.watchers.append(self._refresh)

    def open(self, link: Link) -> None:
        self.app.router.show_empty_board(PUZZLE, link.rules, "Puzzle")
        if link.cells is not None:
            self._ask(
                "linked_puzzle", {"cells": link.cells, "size": str(link.rules)}, "", link.rules
            )
        elif "level" in link.options:
            level = link.options["level"].lower()
            self._ask("endless_puzzle", {"level": level, "seed": fresh_seed()}, "")
        else:
            try:
                day = self._wanted = read_day(link.options.get("date", today()))
            except ValueError as error:
                self.app.router.refuse(str(error))
                return
            self.app.play.find(self._id_for(day), lambda game: self._open_day(day, game))

    def enter(self) -> None:
        label = self.app.play.game.label
        title = "Today's puzzle" if label == today() else f"Puzzle of {label}"
        self.app.router.set_title(f"{LEVELS[label]} puzzle" if label in LEVELS else title)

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
            game.drop_future()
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
        elif day > today():
            messages.toast(f"It is not {day} yet, so this does not count as that day's puzzle.")
            self._ask("daily_puzzle", {"date": day}, "")
        else:
            self._ask("daily_puzzle", {"date": day}, day)

    def _ask(self, name: str, args: "dict[str, Any]", day: str, rules: Rules = CLASSIC) -> None:
        self._job = workers.light.run(
            f"solving.{name}", args, lambda puzzle: self._set(puzzle, day, rules), self._ended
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

    def _refresh(self) -> None:
        game = self.app.play.game
        if self.app.router.view is not self or game.mode.view != "puzzle":
            return
        for name, number in (("target", game.target), ("par", game.par)):
            by_id(f"puzzle-{name}").textContent = str(number) if game.id else "…"
        by_id("puzzle-goal").textContent = _goal(game)
        by_id("puzzle-progress").hidden = bool(game.id)
        enable(by_id("puzzle-restart"), game.cursor > 0 or game.helped)
        enable(by_id("puzzle-link"), bool(game.id))
        if game.position.cells != self._checked:
            self._checked = game.position.cells
            if game.solved and game.label not in LEVELS:
                remember_day(self.app.store, game.label, game.cursor, today())
                self.app.do("daily.catch_up")
            self._watch_for_dead_end(game)
            if game.solved or game.cursor == 0 or not by_id("puzzle-days").textContent:
                by_id("puzzle-days").textContent = self._record(game.label)

    def _watch_for_dead_end(self, game: Game) -> None:
        warning = by_id("puzzle-lost")
        warning.hidden = True
        self._cancel()

        def checked(verdict: "Advice") -> None:
            warning.hidden = not verdict["lost"]
            warning.textContent = verdict["note"] + " Undo or restart." if verdict["lost"] else ""
            if verdict["lost"]:
                reveal(warning)

        if game.cursor and not game.solved:
            args = workers.grid_arguments(game.position, target=game.target)
            self._job = workers.light.run("solving.next_move", args, checked, lambda *_: None)

    def _record(self, label: str) -> str:
        """Describe the player's record in daily puzzles, and in this one if it is daily."""
        days, streak = solved_days(self.app.store)["days"], streak_of(self.app.store, today())
        if not days:
            return "A new puzzle every day, the same for everyone."
        this = f"You solved this one in {count(days[label], 'move')}. " if label in days else ""
        return f"{this}Daily puzzles solved: {len(days)}. Streak: {count(streak, 'day')}."


def _goal(game: Game) -> str:
    if not game.id:
        return "The solver is setting the puzzle…"
    if game.solved:
        return f"You made {game.target} in {count(game.cursor, 'move')}. Par is {game.par}."
    return f"Make {game.target} with no new tiles. Par is {game.par}, proven the fewest moves."
