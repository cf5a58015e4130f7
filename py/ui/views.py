"""The page's views, one to a row, and what a view's folder must provide.

Markup names the views that an element is left out of in `data-not`, or belongs to in `data-only`.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.game.links import Link


class Layout:
    def __init__(self, folder: str, tab: str, board: bool, solver: bool) -> None:
        self.folder = folder  # This folder of ui/ has a `create(app)` that gives the View.
        self.tab = tab  # This tab is marked as the current one.
        self.board = board  # Whether the board is shown.
        self.solver = solver  # Whether the solver's card is shown.


# Each view, by the name in its address.
VIEWS = {
    "play": Layout("", "play", board=True, solver=True),
    "replay": Layout("replay", "play", board=True, solver=True),
    "edit": Layout("edit", "play", board=True, solver=True),
    "puzzle": Layout("puzzle", "today", board=True, solver=False),
    "follow": Layout("follow", "play", board=True, solver=False),
    "daily": Layout("daily", "today", board=True, solver=False),
    "learn": Layout("learn", "learn", board=True, solver=False),
    "lab": Layout("lab", "lab", board=False, solver=False),
}


class View:
    """What a view does beyond showing a game. The plain "play" view does nothing more."""

    has_game = True  # This is False if the address alone says what is shown.

    def open(self, link: "Link") -> None:
        """Start from an address for which no game is saved yet."""

    def enter(self) -> None:
        """The view is shown, with its saved game on the board."""

    def render(self) -> None:
        """Write what the view adds to the page. This follows every change to the view's game."""

    def leave(self) -> None:
        """Something else is about to be shown."""

    def steer(self, direction: int) -> bool:
        """Take an arrow key or a swipe. False leaves it to be a move."""
        return False

    def do(self, intent: str) -> bool:
        """Take "undo", "redo" or the like. False leaves it to the game."""
        return False
