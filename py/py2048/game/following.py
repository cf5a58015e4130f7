"""Following a game that is played elsewhere: the player says where each new tile landed.

A slide is recorded at once, as a move whose spawn is NO_TILE_YET. Placing the tile, changing it or
correcting a cell then makes that last move again, with what is now known.
"""

from py2048.game.digest import digest
from py2048.game.game import Game
from py2048.game.modes import FOLLOW
from py2048.game.position import NO_TILE_YET, SPAWN_SIGNS, Move, move, opening
from py2048.game.rules import Rules


def start(rules: Rules, cells: tuple[int, ...], seed: int) -> Game:
    """A game to follow. The seed gives the spawns only if someone plays on from its replay."""
    game = Game(FOLLOW, rules, seed, cells)
    game.kept_going = True  # The other app announces the win.
    return game


def slide(game: Game, direction: int) -> "Move | None":
    """Slide, and wait for the new tile. None if nothing slides, or a tile is still awaited."""
    made = None if game.awaits_tile else move(game.position, direction, NO_TILE_YET)
    if made is not None:
        game.add(made)
    return made


def place_tile(game: Game, cell: int, tile: int = 0) -> bool:
    """Put the last slide's new tile in this cell. Returns False if it cannot be there.

    Unless `tile` says which, it is a 2, or a 4 if the cell already has it as a 2. After an Undo no
    tile can be placed, since that would drop the undone moves.
    """
    if not 0 < game.cursor == len(game.timeline):
        return False
    if game.cursor in game.timeline.corrections or _after_slide(game)[cell]:
        return False
    is_four = tile == 4 if tile else game.position.cells[cell] == 2
    _make_last_move_again(game, SPAWN_SIGNS[2 * cell + is_four])
    game.confirmed = tile == 2
    return True


def correct(game: Game, cells: tuple[int, ...]) -> None:
    """Make the board these cells, and keep the moves so far.

    If a new tile is awaited, the cells are taken to include it.
    """
    if cells == game.position.cells:
        return
    if game.cursor == 0:
        game.drop_future()
        game.cells = cells
        game.position = game.end = opening(game.rules, game.seed, cells)
        return
    spawn = game.timeline.spawn(game.cursor - 1)
    if spawn == NO_TILE_YET:
        empty = [cell for cell, tile in enumerate(game.position.cells) if not tile]
        landed = ([cell for cell in empty if cells[cell] in (2, 4)] or empty)[0]
        spawn = SPAWN_SIGNS[2 * landed + (cells[landed] == 4)]
    _make_last_move_again(game, spawn, cells)


def take_back_correction(game: Game) -> bool:
    """Drop the latest correction, unless undone moves go on from it. Returns whether it did."""
    if game.cursor < len(game.timeline) or game.cursor not in game.timeline.corrections:
        return False
    _make_last_move_again(game, game.timeline.spawn(game.cursor - 1))
    return True


def stamp_of(game: Game) -> str:
    """A short text that changes whenever the game moves on, or back."""
    return digest(f"{game.cursor} {game.position.cells}", 6)


def _after_slide(game: Game) -> tuple[int, ...]:
    """The cells after the last slide, without its new tile."""
    before = game.timeline.position_before(game.cursor - 1)
    return game.rules.slide(before.cells, game.timeline.direction(game.cursor - 1))[0]


def _make_last_move_again(game: Game, spawn: str, cells: "tuple[int, ...] | None" = None) -> None:
    """Replace the last move with one that has this spawn, and ends in `cells` if given."""
    direction = game.timeline.direction(game.cursor - 1)
    game.seek(game.cursor - 1)
    made = move(game.position, direction, spawn, cells)
    assert made is not None  # The slide was made before, and the spawn's cell is empty.
    game.add(made)
