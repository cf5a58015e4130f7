"""Edit the board a cell at a time. The position lives in the address, so it survives a reload."""

from pyscript import document

from py2048.game.game import Game
from py2048.game.grid import DOWN, LARGEST_INPUT_TILE, LEFT, RIGHT, UP, size_of
from py2048.game.links import Link, grid_address
from py2048.game.modes import EDIT
from py2048.game.words import count
from ui import files, messages
from ui.board import colour
from ui.dom import Timer, by_id, enable, mark_current, on
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App

TILES = [1 << exponent for exponent in range(1, 31)]
_STEPS = {LEFT: (0, -1), RIGHT: (0, 1), UP: (-1, 0), DOWN: (1, 0)}


class EditView(View):
    has_game = False

    def __init__(self, app: "App") -> None:
        self.app = app
        self._pickers = by_id("pickers")
        self._cells: tuple[int, ...] = ()
        self._chosen = 0
        self._was_chosen = False  # by the player, so that a first press changes nothing
        self._earlier: list[tuple[int, ...]] = []  # for Undo
        self._later: list[tuple[int, ...]] = []  # for Redo
        self._typed = ""
        self._typing = Timer(self._stop_typing)
        by_id("palette").innerHTML = "".join(
            [
                f'<button class="tile {colour(t)}" data-do="edit.put {t}">{t}</button>'
                for t in TILES[:14]
            ]
        )
        on(by_id("edit-size"), "change", lambda event: self._resize(int(event.target.value)))
        self._before_typing = 0
        app.keys.grabbers.append(self._key)

    def open(self, link: Link) -> None:
        self.app.router.set_title("Set up a position")
        self._chosen, self._was_chosen = 0, False
        self._earlier, self._later = [], []
        self._show(link.cells or (0,) * (link.size * link.size))

    def steer(self, direction: int) -> bool:
        size = size_of(self._cells)
        row, column = divmod(self._chosen, size)
        down, across = _STEPS[direction]
        self._choose((row + down) % size * size + (column + across) % size)
        return True

    def do(self, intent: str) -> bool:
        if not intent.startswith(("undo", "redo")):
            return False
        taken, kept = (
            (self._later, self._earlier) if intent == "redo" else (self._earlier, self._later)
        )
        if taken:
            self._stop_typing()
            kept.append(self._cells)
            self._replace(taken.pop())
        return True

    def pick(self, cell: str) -> None:
        """A press on a cell chooses it; a press on the chosen cell doubles it."""
        if int(cell) == self._chosen and self._was_chosen:
            self.double()
        self._choose(int(cell))

    def put(self, tile: "str | int", typed: bool = False) -> None:
        if not typed:
            self._stop_typing()
        cells = list(self._cells)
        cells[self._chosen] = int(tile)
        self._change(tuple(cells))
        messages.announce(self._name(self._chosen))

    def double(self) -> None:
        self.put(min(2 * self._cells[self._chosen] or 2, LARGEST_INPUT_TILE))

    def halve(self) -> None:
        self.put(self._cells[self._chosen] // 2 & ~1)

    def clear(self) -> None:
        self._stop_typing()
        self._change((0,) * len(self._cells))

    def solve(self) -> None:
        self.app.do("solver.solve_board")

    def play(self, spawns: str) -> None:
        self.app.router.open_position(self._cells, spawns == "on")

    def copy_text(self) -> None:
        size = size_of(self._cells)
        words = [str(tile) for tile in self._cells]
        rows = [" ".join(words[start : start + size]) for start in range(0, len(words), size)]
        files.copy("\n".join(rows) + "\n", "Grid copied")

    def copy_link(self, spawns: str) -> None:
        files.copy_link(grid_address("play", self._cells) + "&spawn=off" * (spawns == "off"))

    def _resize(self, size: int) -> None:
        old = size_of(self._cells)
        places = [divmod(cell, size) for cell in range(size * size)]
        cells = [self._cells[r * old + c] if max(r, c) < old else 0 for r, c in places]
        self._stop_typing()
        cut = (len(self._cells) - self._cells.count(0)) - (len(cells) - cells.count(0))
        self._change(tuple(cells))
        if cut:
            messages.toast(f"{count(cut, 'tile')} did not fit. Undo brings the larger grid back.")

    def _change(self, cells: tuple[int, ...]) -> None:
        """The digits of one number are one step to undo."""
        if cells != self._cells:
            if len(self._typed) < 2 or not self._earlier:
                self._earlier.append(self._cells)
            self._later = []
            self._replace(cells)

    def _replace(self, cells: tuple[int, ...]) -> None:
        self._show(cells)
        self.app.router.replace_address(grid_address("edit", cells))

    def _show(self, cells: tuple[int, ...]) -> None:
        if len(cells) != len(self._cells):
            buttons = [
                f'<button data-do="edit.pick {cell}"></button>' for cell in range(len(cells))
            ]
            self._pickers.innerHTML = "".join(buttons)
            self._chosen, self._was_chosen = 0, False
        self._cells = cells
        by_id("edit-size").value = str(size_of(cells))
        for button in by_id("edit-actions").children:
            enable(button, any(cells))
        self._mark()
        # Any seed will do: it tells Hint that new tiles are to be expected.
        self.app.play.show(Game(EDIT, 4, 0, cells), appear=False)
        self.app.play.dashboard.allow_undo(bool(self._earlier), bool(self._later))

    def _choose(self, cell: int) -> None:
        self._chosen, self._was_chosen = cell, True
        self._stop_typing()
        self._mark()
        self._pickers.children.item(cell).focus()

    def _mark(self) -> None:
        for cell, button in enumerate(self._pickers.children):
            button.setAttribute("aria-label", self._name(cell))
            button.tabIndex = 0 if cell == self._chosen else -1
        mark_current(self._pickers, self._pickers.children.item(self._chosen))

    def _name(self, cell: int) -> str:
        row, column = divmod(cell, size_of(self._cells))
        return f"Row {row + 1}, column {column + 1}: {self._cells[cell] or 'empty'}"

    def _key(self, event: "Any") -> bool:
        if self.app.router.view is not self or event.ctrlKey or event.metaKey or event.altKey:
            return False
        if not (self.app.settings["letters"] or self._pickers.contains(document.activeElement)):
            return False
        key = event.key
        if key in ("+", "=", "-"):
            self.halve() if key == "-" else self.double()
        elif key in ("Delete", "Backspace"):
            self.put(0)
        elif len(key) == 1 and key.isdigit():
            self._type(key)
        else:
            return False
        return True

    def _type(self, digit: str) -> None:
        """Show the smallest tile that starts with the digits so far: 1 is 16, and 10 is 1024."""
        if not self._typed:
            self._before_typing = self._cells[self._chosen]
        self._typed += digit
        self._typing.start(1500)
        tiles = [tile for tile in [0] + TILES if str(tile).startswith(self._typed)]
        self.put(tiles[0] if tiles else self._before_typing, typed=True)
        if not tiles:
            messages.toast(f"{self._typed} is not a tile. Tiles are 2, 4, 8, 16 and so on.")

    def _stop_typing(self) -> None:
        self._typed = ""
