"""A puzzle: make this tile with no new tiles. The solver sets it, and watches for a dead end."""

from pyscript import window

from py2048.game import records
from py2048.game.backup import remember_day
from py2048.game.game import PUZZLE, Game
from py2048.game.links import Link, grid_address
from py2048.game.shelf import fresh_seed
from ui import files
from ui.dom import by_id, count, enable
from ui.parts import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App
    from ui.workers import Job

LEVELS = {"easy": "Easy", "medium": "Medium", "hard": "Hard"}


def today() -> str:
    """The visitor's own date."""
    now = window.Date.new()
    return f"{now.getFullYear()}-{now.getMonth() + 1:02d}-{now.getDate():02d}"


class PuzzleView(View):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._job: Job | None = None
        self._checked: tuple[int, ...] = ()  # the position that the dead-end warning is about
        app.play.watchers.append(self._refresh)

    def open(self, link: Link) -> None:
        args: dict[str, Any]
        day = ""
        if link.cells is not None:
            name, args = "linked_puzzle", {"cells": link.cells}
        elif "level" in link.options:
            level = link.options["level"].lower()
            name, args = "endless_puzzle", {"level": level, "seed": fresh_seed()}
        else:
            day = link.options.get("date", today())
            name, args = "daily_puzzle", {"date": day}
            begun = self._begun(day)
            if begun is not None:
                self.app.router.arrive(begun)
                return
        self.app.router.wait(PUZZLE, link.size, "Puzzle")
        self._job = self.app.worker.run(
            f"solving.{name}", args, lambda puzzle: self._set(puzzle, day), self._ended
        )

    def enter(self) -> None:
        label = self.app.play.game.label
        title = "Today's puzzle" if label == today() else f"Puzzle of {label}"
        self.app.router.set_title(f"{LEVELS[label]} puzzle" if label in LEVELS else title)

    def leave(self) -> None:
        self._cancel()
        self._checked = ()

    def choose(self, level: str) -> None:
        self.app.router.go("#puzzle" if level == "today" else f"#puzzle?level={level}")
        self.app.play.board.focus()

    def another(self) -> None:
        label = self.app.play.game.label
        self.choose(label if label in LEVELS else "medium")

    def restart(self) -> None:
        self.app.play.seek(0)

    def copy_link(self) -> None:
        game = self.app.play.game
        if game.label in LEVELS:
            files.copy_link(grid_address("puzzle", game.cells or ()))
        else:
            files.copy_link(f"#puzzle?date={game.label}")

    def _begun(self, day: str) -> "Game | None":
        for game_id, _ in self.app.shelf.listing():
            game = self.app.shelf.peek(game_id)
            if game is not None and game.kind == PUZZLE and game.label == day:
                return game
        return None

    def _set(self, puzzle: "dict[str, Any]", day: str) -> None:
        cells = tuple(puzzle["cells"])
        game = Game(self.app.store, PUZZLE, 4, None, cells)
        game.target, game.par, game.label = puzzle["target"], puzzle["par"], day or puzzle["level"]
        self.app.router.arrive(game, "" if day else grid_address("puzzle", cells))

    def _ended(self, error: "str | None", line: "int | None") -> None:
        if error is not None:
            self.app.router.refuse(error)

    def _cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()

    def _refresh(self) -> None:
        game = self.app.play.game
        if game.kind != PUZZLE:
            return
        for name, number in (("target", game.target), ("moves", game.cursor), ("par", game.par)):
            by_id(f"puzzle-{name}").textContent = str(number) if game.id else "…"
        by_id("puzzle-goal").textContent = _goal(game)
        by_id("puzzle-progress").hidden = bool(game.id)
        enable(by_id("puzzle-restart"), game.cursor > 0)
        enable(by_id("puzzle-link"), bool(game.id))
        if game.position.cells != self._checked:
            self._checked = game.position.cells
            if game.solved and game.label not in LEVELS:
                remember_day(self.app.store, game.label, game.cursor)
            self._watch_for_dead_end(game)
        by_id("puzzle-days").textContent = self._record(game.label)

    def _watch_for_dead_end(self, game: Game) -> None:
        warning = by_id("puzzle-lost")
        warning.hidden = True
        self._cancel()

        def checked(verdict: "dict[str, Any]") -> None:
            warning.hidden = not verdict["lost"]
            warning.textContent = verdict["note"] + " Undo or restart." if verdict["lost"] else ""

        if game.cursor and not game.solved:
            args = {"cells": game.position.cells, "target": game.target}
            self._job = self.app.worker.run("solving.next_move", args, checked, lambda *_: None)

    def _record(self, label: str) -> str:
        days = self.app.store.load("days", records.read_days) or {}
        if not days:
            return "A new puzzle every day, the same for everyone."
        this = f"You solved this one in {count(days[label], 'move')}. " if label in days else ""
        return f"{this}Daily puzzles solved: {len(days)}."


def _goal(game: Game) -> str:
    if not game.id:
        return "The solver is setting the puzzle…"
    if game.solved:
        return f"You made {game.target} in {count(game.cursor, 'move')}. Par is {game.par}."
    return f"Make {game.target} with no new tiles. Par is {game.par}, proven the fewest moves."
