"""The words for grids: directions, and tiles. A grid's cells are a flat tuple, row by row."""

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8
DIRECTIONS = (LEFT, RIGHT, UP, DOWN)
NAMES = {LEFT: "left", RIGHT: "right", UP: "up", DOWN: "down"}
LETTERS = {LEFT: "L", RIGHT: "R", UP: "U", DOWN: "D"}
BY_LETTER = {letter: direction for direction, letter in LETTERS.items()}

LARGEST_INPUT_TILE = 1 << 30


def is_tile(number: int) -> bool:
    """Whether this is 2, 4, 8, ...: a power of two shares no bit with the number below it."""
    return number >= 2 and number & (number - 1) == 0


def exponent_of(tile: int) -> int:
    """1 for a 2, 2 for a 4, and 0 for an empty cell. Any other number is rounded down."""
    return len(bin(tile)) - 3 if tile else 0  # MicroPython has no bit_length.


def tile_of(exponent: int) -> int:
    """The tile with this exponent, or 0 for an empty cell."""
    return 1 << exponent if exponent else 0
