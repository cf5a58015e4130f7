"""The endgame's weights as they are stored: 16 bits each, gzipped, since browsers can unpack that.

Low bytes come before high bytes. BIAS is added to each weight, so that the high byte of a small
one is zero whatever its sign.
"""

import functools
import gzip
import zlib
from array import array

from py2048 import data_files
from py2048.ntuple.table import from_planes, to_planes

FILE = "bots/endgame.table"
LOG_ODDS_UNIT = 256  # Without their bias, weights that add up to this stand for log odds of 1.
CERTAIN = 8 * LOG_ODDS_UNIT  # No larger sum counts for more.
BIAS = 128
AS_GZIP = 16 + zlib.MAX_WBITS  # This asks zlib for gzip's header.


@functools.cache
def load() -> "array[int]":
    """The weights that come with the package, with their bias."""
    return unpack(data_files.read(FILE))


def pack(weights: "array[int]") -> bytes:
    # Only runs of one byte repeat here. A search for other matches would add a sixth to the size.
    packer = zlib.compressobj(wbits=AS_GZIP, memLevel=9, strategy=zlib.Z_RLE)
    return packer.compress(to_planes(weights)) + packer.flush()


def unpack(packed: bytes) -> "array[int]":
    return from_planes(gzip.decompress(packed))
