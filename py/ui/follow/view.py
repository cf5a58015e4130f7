"""The view for a followed game: a slide, then a press on the cell where the new tile landed.

Its first position, and any correction, is entered in the editor.
"""

from py2048.game import following
from py2048.game.game import Game
from py2048.game.grid import NAMES
from py2048.game.links import Link, grid_address
from py2048.game.modes import FOLLOW
from py2048.game.position import Position
from py2048.game.rules import Rules
from py2048.saves.games import fresh_seed
from ui import messages
from ui.cells import CellButtons, next_cell, place_of
from ui.dom import Panel
from ui.keys import ARROW_KEYS
from ui.router import address_of
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App

WHERE = "Where did the new tile land?", "Tap its cell for a 2, and again for a 4."
WHICH = "Was it a 4?", "Tap it again if so. With a 2 there, no move is left."


class FollowView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._play = app.play
        self._panel = Panel()
        self._buttons = CellButtons("follow.place")
        self._chosen = 0  # The cell that the keyboard is on.
        self._hinted: Position | None = None  # A hint has been asked for this position.
        app.keys.grabbers.append(self._key)

    def open(self, link: Link) -> None:
        """Go on with the latest game from the link's grid, or from any if it has none."""

        def is_wanted(game: Game) -> bool:
            has_start = link.cells is None or (game.rules, game.cells) == (link.rules, link.cells)
            return game.mode.follows and has_start

        game = self.app.saved.under_way(is_wanted, f'"{FOLLOW.name}"')
        if game is not None:
            self.app.router.replace_game(game)
        elif link.cells is not None:
            self.start(Position(link.rules, link.cells))
        else:
            self.app.router.redirect(_editor_address(link.rules))

    def start(self, grid: Position) -> None:
        """Follow a new game, in the place of what is shown in the browser's history."""
        game = following.start(grid.rules, grid.cells, fresh_seed())
        self.app.router.replace_game(game, address_of(game))

    def leave(self) -> None:
        self._buttons.remove()
        self._hinted = None

    def render(self) -> None:
        game = self._play.game
        self.app.router.set_title("Following a game")
        self._chosen = min(self._chosen, len(game.position.cells) - 1)
        self._buttons.show(game.position, self._chosen, marked=False)
        in_doubt = game.tile_in_doubt
        title, text = WHICH if in_doubt else WHERE
        self._panel.render(
            shown={
                "follow-prompt": game.awaits_tile or in_doubt,
                "follow-confirm": in_doubt,
                "follow-keys": not in_doubt,
            },
            text={"follow-title": title, "follow-text": text},
        )
        if game.position is not self._hinted:
            self._hinted = game.position
            self.app.parts.use("coach", self._ask_for_hint)

    def steer(self, direction: int) -> bool:
        self._play.catch_up()
        if self._play.game.awaits_tile:
            messages.toast("First tap the cell where the new tile landed.")
            return True
        made = self._play.change(lambda game: following.slide(game, direction))
        if made is None:
            messages.toast(f"No tile can slide {NAMES[direction]}. If one did, correct a cell.")
            return True
        self._play.board.play(made)
        self._play.save()
        self._choose(made.after.cells.index(0))
        messages.announce(f"Slid {NAMES[direction]}. Choose the cell where the new tile landed.")
        return True

    def do(self, intent: str) -> bool:
        """Undo takes back a correction before the move that it follows."""
        if not intent.startswith("undo"):
            return False
        self._play.catch_up()
        if not self._play.change(following.take_back_correction):
            return False
        self._show_change("Undid the correction.")
        return True

    def place(self, cell: "str | int", tile: int = 0) -> None:
        """Put the new tile in this cell: the given tile, or else a 2, and then a 4."""
        self._play.catch_up()
        game, self._chosen = self._play.game, int(cell)
        if self._play.change(lambda game: following.place_tile(game, self._chosen, tile)):
            news = f"New {game.position.cells[self._chosen]} at {place_of(int(cell), game.rules)}."
            self._show_change(f"{news} {' '.join(WHICH)}" if game.tile_in_doubt else news)
        elif game.position.cells[self._chosen]:
            messages.toast("To change that tile, press Correct.")
        else:
            messages.toast("Slide first, as you did in the other app.")

    def confirm(self) -> None:
        self._play.catch_up()
        self._play.game.confirmed = True
        self._show_change("Game over.")

    def start_another(self) -> None:
        self.app.router.open_address(_editor_address(self._play.game.rules))

    def correct(self) -> None:
        """Open the position in the editor, which hands it back to `take_correction`."""
        game = self._play.game
        address = grid_address("edit", game.rules, game.position.cells)
        self.app.router.open_address(f"{address}&follow={game.id}&at={following.stamp_of(game)}")

    def take_correction(self, game: Game, grid: Position) -> None:
        """Show the game with this grid, in the editor's place in the browser's history."""
        self.app.router.replace_game(game, address_of(game))
        self._play.change(lambda game: following.correct(game, grid.cells))
        self._show_change("The board is corrected.")
        self._play.board.focus()

    def _choose(self, cell: int) -> None:
        self._chosen = cell
        self.render()
        self._buttons.focus(cell)

    def _show_change(self, news: str) -> None:
        self._play.board.show(self._play.game.position)
        self._play.save()
        messages.announce(news)

    def _ask_for_hint(self, coach: "Any") -> None:
        """The coach may have taken a while to load, so look at the board as it is now."""
        game = self._play.game
        if coach is not None and game.mode.follows and not (game.awaits_tile or game.over):
            coach.hint_without_scrolling()

    def _key(self, event: "Any") -> bool:
        """While a tile is awaited, arrows go from cell to cell. Typing 2 or 4 puts it there."""
        if self.app.router.view is not self or event.ctrlKey or event.metaKey or event.altKey:
            return False
        game = self._play.game
        if event.key in ARROW_KEYS and game.awaits_tile:
            self._choose(next_cell(self._chosen, game.rules, ARROW_KEYS[event.key]))
        elif event.key in ("2", "4") and event.target.matches("#cells button"):
            self.place(self._chosen, int(event.key))
        else:
            return False
        return True


def _editor_address(rules: Rules) -> str:
    """The address of an empty editor whose position is to be followed."""
    return f"#edit?size={rules}&follow=new"
