"""Edit the board a cell at a time. The position lives in the address, so it survives a reload.

The editor also takes the positions of a followed game. Its address then has `follow=new` for the
first position, or `follow=ID&at=STAMP` to correct the game with that id as it then stood.
"""

from pyscript import document

from py2048.game import following
from py2048.game.game import Game
from py2048.game.grid import LARGEST_INPUT_TILE
from py2048.game.links import Link, grid_address
from py2048.game.modes import EDIT
from py2048.game.position import Position
from py2048.game.rules import CLASSIC, SIDES, Rules, read_rules
from py2048.game.words import count
from ui import files, messages
from ui.board import colour
from ui.cells import CellButtons, name_of, next_cell
from ui.dom import Panel, Timer, by_id, close_dialogs, on, show_dialog
from ui.play import NOT_KEPT
from ui.router import address_of
from ui.sizes import fill_sizes
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ui.app import App

TILES = [1 << exponent for exponent in range(1, 31)]
PALETTE = TILES[:13]  # With Empty, these fill two rows of seven.
SIZES = [Rules(rows, columns) for rows in SIDES for columns in SIDES]
TYPING_PAUSE = 1500  # After this many milliseconds, a digit starts a new number.
CORRECT = "Make the board match the other app: choose a cell, then its tile."
_NEED_A_TILE = ("edit-done", "edit-solve", "edit-play", "edit-slide", "edit-follow", "edit-copy")


class EditView(View):
    has_game = False

    def __init__(self, app: "App") -> None:
        self.app = app
        self._buttons = CellButtons("edit.pick")
        self._grid = Position(CLASSIC, (0,) * 16)
        self._chosen = 0
        self._was_chosen = False  # Whether the player chose that cell, and not the page.
        self._earlier: list[Position] = []  # The grids that Undo goes back to.
        self._later: list[Position] = []  # The grids that Redo brings back.
        self._followed = self._stamp = ""  # The values of `follow` and `at` in the address.
        self._panel = Panel()
        self._typed = ""
        self._typing = Timer(self._stop_typing)
        buttons = [
            f'<button class="tile {colour(tile)}" data-do="edit.put {tile}">{tile}</button>'
            for tile in PALETTE
        ]
        by_id("palette").innerHTML = '<button data-do="edit.put 0">Empty</button>' + "".join(
            buttons
        )
        self._before_typing = 0
        # Edits in a run, such as the digits of one number, are one step to undo. This names the
        # run that the last step is for, while that goes on.
        self._run = ""
        self._size_used_by = ""  # This is "pointer" or "keys", while the list of sizes is in use.
        sizes = by_id("edit-size")
        on(sizes, "change", lambda event: self._resize(read_rules(event.target.value)))
        on(sizes, "pointerdown", lambda _: setattr(self, "_size_used_by", "pointer"))
        on(sizes, "blur", lambda _: setattr(self, "_size_used_by", ""))
        on(sizes, "keydown", self._size_key)
        app.keys.grabbers.append(self._key)

    def open(self, link: Link) -> None:
        self._followed, self._stamp = link.options.get("follow", ""), link.options.get("at", "")
        self._chosen, self._was_chosen = 0, False
        self._earlier, self._later = [], []
        self._stop_typing()
        self._show(Position(link.rules, link.cells or (0,) * link.rules.cell_count))
        if self._is_correction:
            self._find_followed(lambda _: messages.toast(CORRECT))
        elif self._followed:
            messages.toast("Enter the other app's board: choose a cell, then its tile.")

    def render(self) -> None:
        """Show the title and the buttons for what the position is wanted for."""
        title, done = "Set up a position", ""
        if self._is_correction:
            title, done = "Correct a cell", "Go on following"
        elif self._followed:
            title, done = "Follow a game", "Start following"
        self.app.router.set_title(title)
        self._panel.render(
            text={"edit-done": done},
            shown={
                "edit-done": bool(done),
                "edit-actions": not done,
                "edit-size": not self._is_correction,
            },
            enabled={name: any(self._grid.cells) for name in _NEED_A_TILE},
        )
        fill_sizes(by_id("edit-size"), SIZES, self._grid.rules)
        self._buttons.show(self._grid, self._chosen)

    def leave(self) -> None:
        self._buttons.remove()

    def steer(self, direction: int) -> bool:
        self._choose(next_cell(self._chosen, self._grid.rules, direction))
        return True

    def do(self, intent: str) -> bool:
        if not intent.startswith(("undo", "redo")):
            return False
        taken, kept = (
            (self._later, self._earlier) if intent == "redo" else (self._earlier, self._later)
        )
        if taken:
            self._stop_typing()
            kept.append(self._grid)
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
        cells = list(self._grid.cells)
        cells[self._chosen] = int(tile)
        self._change(Position(self._grid.rules, tuple(cells)), "number" if typed else "")
        messages.announce(name_of(self._chosen, self._grid))

    def double(self) -> None:
        self.put(min(2 * self._grid.cells[self._chosen] or 2, LARGEST_INPUT_TILE))

    def halve(self) -> None:
        tile = self._grid.cells[self._chosen]
        self.put(tile // 2 if tile > 2 else 0)

    def clear(self) -> None:
        self._stop_typing()
        self._change(Position(self._grid.rules, (0,) * len(self._grid.cells)))

    def solve(self) -> None:
        self.app.do("solver.solve_board")

    def play(self, spawns: str) -> None:
        self.app.router.open_position(self._grid, spawns == "on")

    def follow(self) -> None:
        """Start following the position, or hand it back to the game that it corrects."""
        grid = self._grid
        if self._is_correction:
            self._find_followed(lambda game: self.app.do("follow.take_correction", game, grid))
        elif self._followed:
            self.app.do("follow.start", grid)
        else:
            self.app.router.open_address(grid_address("follow", grid.rules, grid.cells))

    def copy(self) -> None:
        show_dialog("copy")

    def copy_text(self) -> None:
        close_dialogs()
        rules = self._grid.rules
        rows = [" ".join([str(tile) for tile in row]) for row in rules.rows_of(self._grid.cells)]
        if not rules.is_usual_square:
            rows.insert(0, rules.shape)
        files.copy("\n".join(rows) + "\n", "Grid copied")

    def copy_link(self) -> None:
        close_dialogs()
        files.copy_link(grid_address("edit", self._grid.rules, self._grid.cells))

    @property
    def _is_correction(self) -> bool:
        return self._followed not in ("", "new")

    def _find_followed(self, then: "Callable[[Game], object]") -> None:
        """Call `then` with the game to correct. If that has moved on since, show it instead."""
        grid = self._grid

        def found(game: "Game | None") -> None:
            if self.app.router.view is not self:
                return
            if game is None or not game.mode.follows or game.rules != grid.rules:
                messages.toast(NOT_KEPT)
            elif following.stamp_of(game) == self._stamp:
                then(game)
            else:
                self.app.router.replace_game(game, address_of(game))
                messages.toast("The game has moved on since that correction was begun.")

        self.app.play.find(self._followed, found)

    def _resize(self, size: Rules) -> None:
        """Arrow keys pass through the sizes between, so each is cut from the grid before them."""
        run = "size" if self._size_used_by == "keys" else ""
        old = self._earlier[-1] if run and run == self._run else self._grid
        rows = old.rules.rows_of(old.cells)
        cells = [
            rows[row][column] if row < old.rules.rows and column < old.rules.columns else 0
            for row in range(size.rows)
            for column in range(size.columns)
        ]
        cut = (len(old.cells) - old.cells.count(0)) - (len(cells) - cells.count(0))
        self._typed = ""
        self._typing.stop()
        self._change(Position(Rules(size.rows, size.columns, old.rules.fours), tuple(cells)), run)
        if cut:
            messages.toast(f"{count(cut, 'tile')} did not fit. Undo brings the larger grid back.")
        if not run:
            self._buttons.focus(self._chosen)

    def _size_key(self, event: "Any") -> None:
        """After a pointer has used the list of sizes, arrows and digits are for the board."""
        if self._size_used_by == "pointer" and (event.key[:5] == "Arrow" or event.key.isdigit()):
            self._buttons.focus(self._chosen)
        else:
            self._size_used_by = "keys"

    def _change(self, grid: Position, run: str = "") -> None:
        """Show an edited grid, as a new step to undo unless it goes on with the last one's run."""
        if grid == self._grid:
            return
        if not run or run != self._run:
            self._earlier.append(self._grid)
        self._run, self._later = run, []
        if grid == self._earlier[-1]:  # The run has come back to its start.
            self._earlier.pop()
            self._run = ""
        self._replace(grid)

    def _replace(self, grid: Position) -> None:
        self._show(grid)
        address = grid_address("edit", grid.rules, grid.cells)
        if self._followed:
            address += f"&follow={self._followed}"
        if self._stamp:
            address += f"&at={self._stamp}"
        self.app.router.replace_address(address)

    def _show(self, grid: Position) -> None:
        if grid.rules != self._grid.rules:
            self._chosen, self._was_chosen = 0, False
        self._grid = grid
        # Any seed will do: it tells Hint that new tiles are to be expected.
        game = Game(EDIT, grid.rules, 0, grid.cells)
        self.app.play.show(game, False, can_undo=bool(self._earlier), can_redo=bool(self._later))

    def _choose(self, cell: int) -> None:
        self._chosen, self._was_chosen = cell, True
        self._stop_typing()
        self.render()
        self._buttons.focus(cell)

    def _key(self, event: "Any") -> bool:
        """Take a key that edits the chosen cell. Returns whether this was one."""
        if self.app.router.view is not self or event.ctrlKey or event.metaKey or event.altKey:
            return False
        is_on_board = by_id("cells").contains(document.activeElement)
        if not (self.app.settings["letters"] or is_on_board):
            return False
        key = event.key
        if key in ("Enter", " ") and is_on_board:
            self._stop_typing()  # It ends the number, and must not double it as a press would.
        elif key in ("+", "="):
            self.double()
        elif key == "-":
            self.halve()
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
            self._before_typing = self._grid.cells[self._chosen]
        self._typed += digit
        self._buttons.focus(self._chosen)  # Or Enter would press the button that was last used.
        self._typing.start(TYPING_PAUSE)
        tiles = [tile for tile in [0] + TILES if str(tile).startswith(self._typed)]
        self.put(tiles[0] if tiles else self._before_typing, typed=True)
        if not tiles:
            messages.toast(f"{self._typed} is not a tile. Tiles are 2, 4, 8, 16 and so on.")

    def _stop_typing(self) -> None:
        self._typed = self._run = ""
