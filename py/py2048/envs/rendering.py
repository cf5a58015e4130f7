"""Showing a game as text or as a picture, for `render`."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from py2048.engine.describing import brief
from py2048.game.grid import exponent_of

RENDER_MODES = ["ansi", "human", "rgb_array"]

# These are the page's light colours, from static/board.css and static/tiles.css. FACES is indexed
# by exponent, so its first colour is that of an empty cell.
FRAME = "#bac1de"
FACES = (
    *("#d3d8ec", "#fbfcff", "#c2e7fe", "#6be8d7", "#73dd7e", "#ffa142", "#fb634f", "#db2578"),
    *("#a727b0", "#6c2dc8", "#014293", "#ffd650", "#0ada90", "#e60126", "#06d6f9", "#fe3dcf"),
)
DARK, LIGHT = "#1c2140", "#ffffff"

# These are in pixels. Both sides of a picture are multiples of 16, as video encoders prefer.
CELL, GAP, SCORE_HEIGHT = 90, 8, 48
SMOOTHING = 4  # A tile is drawn this many times too large and then shrunk, for smooth corners.


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(
            f"the render mode must be 'ansi', 'human', 'rgb_array' or None, not {brief(mode)}"
        )
    return mode


def as_text(rows: list[list[int]], score: int) -> str:
    lines = ["".join(f"{tile or '.':>6}" for tile in row) for row in rows]
    return "\n".join([f"Score: {score}", *lines]) + "\n"


def as_picture(rows: list[list[int]], score: int) -> NDArray[np.uint8]:
    """Draw the score above the board. The result has rows of pixels, each red, green and blue."""
    try:
        from PIL import Image, ImageDraw
    except ModuleNotFoundError as error:
        error.add_note("Pictures need Pillow: pip install 'py2048[gym]'")
        raise
    width, height = _side(len(rows[0])), _side(len(rows))
    picture = Image.new("RGB", (width, SCORE_HEIGHT + height), FRAME)
    middle = width // 2, (SCORE_HEIGHT + GAP) // 2
    ImageDraw.Draw(picture).text(middle, f"Score {score:,}", DARK, _font(26), anchor="mm")
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            corner = GAP + column * (CELL + GAP), SCORE_HEIGHT + GAP + row * (CELL + GAP)
            picture.paste(_cell_picture(exponent_of(tile)), corner)
    return np.array(picture)


def _side(cells: int) -> int:
    return 16 * math.ceil((cells * (CELL + GAP) + GAP) / 16)


def figure_colour(exponent: int) -> str:
    """Choose the colour of a tile's number."""
    return LIGHT if exponent in (7, 8, 9, 10, 13) else DARK


@functools.cache
def _cell_picture(exponent: int) -> Any:
    from PIL import Image, ImageDraw

    side = CELL * SMOOTHING
    picture = Image.new("RGB", (side, side), FRAME)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, side - 1, side - 1), 0.14 * side, FACES[exponent])
    if exponent:
        text, colour = str(1 << exponent), figure_colour(exponent)
        font = _font(round(side * min(0.48, 1.36 / len(text))))
        pen.text((side / 2, side / 2), text, colour, font, "mm", stroke_width=SMOOTHING // 2)
    return picture.reduce(SMOOTHING)


@functools.cache
def _font(size: int) -> Any:
    from PIL import ImageFont

    return ImageFont.load_default(size)
