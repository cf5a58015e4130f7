"""The network's weights as they are stored: 16 bits each, compressed.

Most groups of five cells never come up in play, and keep the weight of their four-cell core. So
the file holds the cores' weights, then each weight XOR its core's, which is mostly zero. Low bytes
come before high bytes, because they compress better apart.
"""

import functools
import lzma
import sys
from array import array

from py2048 import data_files
from py2048.ntuple.network import CORE_SIZE, SHAPE_SIZE, SHAPES

FILE = "bots/coach.table"
MOVE = 2  # a weight counts half moves


@functools.cache
def load() -> "array[int]":
    """The weights that come with the package."""
    return unpack(data_files.read(FILE))


def planes() -> bytes:
    """The package's file without its compression: the low bytes, then the high ones."""
    return lzma.decompress(data_files.read(FILE))


def pack(cores: "array[int]", weights: "array[int]") -> bytes:
    stored = cores + _xor_cores(weights, cores)
    low = bytes(number & 0xFF for number in stored)
    high = bytes(number >> 8 & 0xFF for number in stored)
    # Matches gain little here, so LZMA works mostly as a range coder, primed by the byte before.
    coder = {"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 4, "lp": 0, "pb": 0}
    return lzma.compress(low + high, filters=[coder])


def unpack(packed: bytes) -> "array[int]":
    stream = lzma.decompress(packed)
    pairs = bytearray(len(stream))
    low = sys.byteorder == "big"
    pairs[low::2], pairs[1 - low :: 2] = stream[: len(stream) // 2], stream[len(stream) // 2 :]
    stored = array("h", pairs)
    return _xor_cores(stored[SHAPES * CORE_SIZE :], stored[: SHAPES * CORE_SIZE])


def _xor_cores(weights: "array[int]", cores: "array[int]") -> "array[int]":
    """Each weight XOR its core's. Whole blocks go through one big integer, which needs no NumPy."""
    result = array("h")
    for shape in range(SHAPES):
        core = int.from_bytes(cores[shape * CORE_SIZE : (shape + 1) * CORE_SIZE])
        for start in range(shape * SHAPE_SIZE, (shape + 1) * SHAPE_SIZE, CORE_SIZE):
            block = int.from_bytes(weights[start : start + CORE_SIZE])
            result.frombytes((block ^ core).to_bytes(2 * CORE_SIZE))
    return result
