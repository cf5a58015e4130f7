"""The coach's two tables, in the forms that the light worker downloads and unpacks."""

import gzip

from py2048 import data_files
from py2048.bots import coach
from py2048.kernels.record import zeros
from py2048.ntuple import table
from py2048.ntuple.curves import ENDGAME, PART_STARTS
from py2048.ntuple.endgame import table as endgame_table
from py2048.ntuple.endgame.network import SLOTS
from py2048.ntuple.network import CORE, CORE_SIZE, SHAPE_SIZE, SHAPES

EARLY_SLOTS = SHAPES * (CORE_SIZE + SHAPE_SIZE)
# Each holds the low bytes of a table's 16-bit numbers, and then the high bytes.
EARLY_PLANES = zeros("B", 2 * EARLY_SLOTS)
ENDGAME_PLANES = zeros("B", 2 * SLOTS)


def pack_early() -> bytes:
    """Only the weights that a board before the endgame can pick."""
    planes = table.planes(max_sum=PART_STARTS[ENDGAME])
    return gzip.compress(planes, compresslevel=4, mtime=0)


def pack_endgame() -> bytes:
    return data_files.read(endgame_table.FILE)


def as_signed_16(bits: int) -> int:
    return (bits ^ 0x8000) - 0x8000


def early_number(index: int) -> int:
    return int(EARLY_PLANES[index] | EARLY_PLANES[EARLY_SLOTS + index] << 8)


def unpack_early() -> None:
    """Fill in the weights as `table.unpack` does. Each is stored XOR the weight of its core."""
    for index in range(SHAPES * SHAPE_SIZE):
        core = index // SHAPE_SIZE * CORE_SIZE + (index & CORE)
        bits = early_number(SHAPES * CORE_SIZE + index) ^ early_number(core)
        coach.WEIGHTS[index] = as_signed_16(bits)


def unpack_endgame() -> None:
    for index in range(SLOTS):
        bits = ENDGAME_PLANES[index] | ENDGAME_PLANES[SLOTS + index] << 8
        coach.ENDGAME_WEIGHTS[index] = as_signed_16(bits)
