"""The view for a followed game: a slide, then a press on the cell where the new tile landed.

Its first position, and any correction, is entered in the editor.
"""

from py2048.game import following
from py2048.game.game import Game
from py2048.game.grid import NAMES
from py2048.game.links import Link, grid_address
from py2048.game.modes import FOLLOW
from py2048.game.rules import Rules
from py2048.saves.games import fresh_seed
from ui import messages
from ui.cells import CellButtons, next_cell, place_of
from ui.dom import by_id
from ui.play import NOT_KEPT
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App


class FollowView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._play = app.play
        self._buttons = CellButtons("follow.place")
        self._chosen = 0  # The cell that the keyboard is on.
        self._shown: object = None  # The position that the buttons and the hint are for.
        app.play.watchers.append(self._refresh)
        app.keys.grabbers.append(self._key)

    def open(self, link: Link) -> None:
        """Follow the link's grid. With no grid, go on with the latest game, or ask for one."""
        if link.cells is not None:
            self.app.router.replace_game(following.start(link.rules, link.cells, fresh_seed()))
            return
        games = self.app.saved.mentioning(f'"{FOLLOW.name}"')
        latest = max(games, key=lambda game: game.saved) if games else None
        if latest is None or latest.over:
            self.app.router.redirect(_editor_address(link.rules))
        else:
            self.app.router.replace_game(latest)

    def enter(self) -> None:
        self.app.router.set_title("Following a game")

    def leave(self) -> None:
        self._buttons.remove()
        self._shown = None
        by_id("follow-prompt").hidden = True

    def steer(self, direction: int) -> bool:
        """Slide, or while the new tile is awaited, go to the next cell."""
        self._play.catch_up()
        game = self._play.game
        if game.awaits_tile:
            self._choose(next_cell(self._chosen, game.rules, direction))
            return True
        made = self._play.guarded(lambda: following.slide(game, direction))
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
        if not self._play.guarded(lambda: following.take_back_correction(self._play.game)):
            return False
        self._show_change("Undid the correction.")
        return True

    def place(self, cell: "str | int", tile: int = 0) -> None:
        """Put the new tile in this cell: the given tile, or else a 2, and then a 4."""
        self._play.catch_up()
        game, self._chosen = self._play.game, int(cell)
        if self._play.guarded(lambda: following.place_tile(game, self._chosen, tile)):
            place = place_of(self._chosen, game.rules)
            self._show_change(f"New {game.position.cells[self._chosen]} at {place}.")
        elif game.position.cells[self._chosen]:
            messages.toast("To change that tile, use Correct a cell.")
        else:
            messages.toast("Slide first, as you did in the other app.")

    def start_another(self) -> None:
        self.app.router.open_address(_editor_address(self._play.game.rules))

    def correct(self) -> None:
        """Open the position in the editor, which hands it back to `take_correction`."""
        game = self._play.game
        self.app.router.open_address(
            f"{grid_address('edit', game.rules, game.position.cells)}&follow={game.id}"
        )

    def take_correction(self, game_id: str) -> None:
        """Go back to the followed game, with the cells that the editor has on the board."""
        rules, cells = self._play.game.rules, self._play.game.position.cells

        def found(game: "Game | None") -> None:
            if game is None or game.mode is not FOLLOW or game.rules != rules:
                messages.toast(NOT_KEPT)
                return
            self._play.guarded(lambda: following.correct(game, cells))
            self.app.saved.save(game)
            self.app.resume(game)

        self._play.find(game_id, found)

    def _choose(self, cell: int) -> None:
        self._chosen = cell
        self._buttons.show(self._play.game.position, cell, marked=False)
        self._buttons.focus(cell)

    def _show_change(self, news: str) -> None:
        self._play.board.show(self._play.game.position)
        self._play.save()
        messages.announce(news)

    def _refresh(self) -> None:
        """When the position has changed, ask for the new tile or else for a hint."""
        game = self._play.game
        if self.app.router.view is not self or game.position is self._shown:
            return
        self._shown = game.position
        self._chosen = min(self._chosen, len(game.position.cells) - 1)
        self._buttons.show(game.position, self._chosen, marked=False)
        by_id("follow-prompt").hidden = not game.awaits_tile
        self.app.parts.use("coach", self._ask_for_hint)

    def _ask_for_hint(self, coach: "Any") -> None:
        """The coach may have taken a while to load, so look at the board as it is now."""
        game = self._play.game
        if coach is not None and game.mode is FOLLOW and not (game.awaits_tile or game.over):
            coach.hint_without_scrolling()

    def _key(self, event: "Any") -> bool:
        """Typing 2 or 4 puts that tile in the cell that has the focus."""
        is_plain = not (event.ctrlKey or event.metaKey or event.altKey)
        if self.app.router.view is not self or not is_plain or event.key not in ("2", "4"):
            return False
        if not event.target.matches("#cells button"):
            return False
        self.place(self._chosen, int(event.key))
        return True


def _editor_address(rules: Rules) -> str:
    """The address of an empty editor whose position is to be followed."""
    return f"#edit?size={rules}&follow=new"
