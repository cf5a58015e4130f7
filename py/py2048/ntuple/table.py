"""The network's weights as they are stored: 16 bits each, compressed.

Most groups of five cells never come up in play, and keep the weight of their four-cell core. So
the file holds the cores' weights, then each weight XOR its core's, which is mostly zero. Low bytes
come before high bytes, because they compress better apart.
"""

import functools
import itertools
import lzma
import sys
from array import array

from py2048 import data_files
from py2048.game.grid import tile_of
from py2048.ntuple.network import CORE_SIZE, SHAPE_SIZE, SHAPES

FILE = "bots/coach.table"
MOVE = 2  # A stored weight counts half moves, so this is one move.
HEALTHY = 4300 * MOVE  # An early board with room and order can last about so long.
_LOW = int(sys.byteorder == "big")  # A number's low byte has this index in memory.


@functools.cache
def load() -> "array[int]":
    """The weights that come with the package."""
    return unpack(data_files.read(FILE))


def planes(max_sum: int) -> bytes:
    """The package's table, uncompressed: the low bytes, then the high ones.

    A weight whose tiles add up to well over `max_sum` becomes zero, which compresses to nothing.
    """
    tiles = [tile_of(exponent) for exponent in range(16)]
    sums = bytes(min(sum(core) // 64, 255) for core in itertools.product(tiles, repeat=4))
    masks = [
        sums.translate(bytes(255 * (64 * each + fifth <= max_sum) for each in range(256)))
        for fifth in tiles
    ]
    mask = (masks[0] * SHAPES + b"".join(masks) * SHAPES) * 2
    stream = lzma.decompress(data_files.read(FILE))
    return (int.from_bytes(stream) & int.from_bytes(mask)).to_bytes(len(stream))


def pack(cores: "array[int]", weights: "array[int]") -> bytes:
    # Matches gain little here, so LZMA works mostly as a range coder, primed by the byte before.
    coder = {"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 4, "lp": 0, "pb": 0}
    return lzma.compress(to_planes(cores + _xor_cores(weights, cores)), filters=[coder])


def unpack(packed: bytes) -> "array[int]":
    stored = from_planes(lzma.decompress(packed))
    return _xor_cores(stored[SHAPES * CORE_SIZE :], stored[: SHAPES * CORE_SIZE])


def to_planes(numbers: "array[int]") -> bytes:
    pairs = numbers.tobytes()
    return pairs[_LOW::2] + pairs[1 - _LOW :: 2]


def from_planes(stream: bytes) -> "array[int]":
    pairs = bytearray(len(stream))
    pairs[_LOW::2], pairs[1 - _LOW :: 2] = stream[: len(stream) // 2], stream[len(stream) // 2 :]
    return array("h", pairs)


def _xor_cores(weights: "array[int]", cores: "array[int]") -> "array[int]":
    """Each weight XOR its core's. Whole blocks go through one big integer, which needs no NumPy."""
    result = array("h")
    for shape in range(SHAPES):
        core = int.from_bytes(cores[shape * CORE_SIZE : (shape + 1) * CORE_SIZE])
        for start in range(shape * SHAPE_SIZE, (shape + 1) * SHAPE_SIZE, CORE_SIZE):
            block = int.from_bytes(weights[start : start + CORE_SIZE])
            result.frombytes((block ^ core).to_bytes(2 * CORE_SIZE))
    return result
