"""The WebAssembly binary format: the instructions in use, and how a module is laid out."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

I64, F64 = b"\x7e", b"\x7c"

UNREACHABLE, BLOCK, LOOP, IF, END = b"\x00", b"\x02\x40", b"\x03\x40", b"\x04\x40", b"\x0b"
BR, BR_IF, CALL, SELECT = b"\x0c", b"\x0d", b"\x10", b"\x1b"
LOCAL_GET, LOCAL_SET, I32_CONST = b"\x20", b"\x21", b"\x41"
I64_CONST, F64_CONST = b"\x42", b"\x44"
COPY_MEMORY = b"\xfc\x0a\0\0"

NOT = b"\x45"  # It gives an i32, as every comparison does.
COMPARE_INTS = {
    "==": b"\x51",
    "!=": b"\x52",
    "<": b"\x53",
    ">": b"\x55",
    "<=": b"\x57",
    ">=": b"\x59",
}
COMPARE_UNSIGNED = COMPARE_INTS | {"<": b"\x54", ">": b"\x56", "<=": b"\x58", ">=": b"\x5a"}
COMPARE_FLOATS = {
    "==": b"\x61",
    "!=": b"\x62",
    "<": b"\x63",
    ">": b"\x64",
    "<=": b"\x65",
    ">=": b"\x66",
}

LEADING_ZEROS, COUNT_ONES = b"\x79", b"\x7b"
ADD, SUBTRACT, MULTIPLY = b"\x7c", b"\x7d", b"\x7e"
QUOTIENT, QUOTIENT_UNSIGNED, REMAINDER, REMAINDER_UNSIGNED = b"\x7f", b"\x80", b"\x81", b"\x82"
AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT = b"\x83", b"\x84", b"\x85", b"\x86", b"\x87"
SHIFT_RIGHT_UNSIGNED, I32_SHIFT_LEFT = b"\x88", b"\x74"

FLOAT_ABS, FLOAT_NEGATE, SQUARE_ROOT = b"\x99", b"\x9a", b"\x9f"
CEIL, FLOOR, TRUNCATE, NEAREST = b"\x9b", b"\x9c", b"\x9d", b"\x9e"
FLOAT_ARITHMETIC = {"+": b"\xa0", "-": b"\xa1", "*": b"\xa2", "/": b"\xa3"}

TO_I32, FROM_I32, TO_FLOAT, FROM_FLOAT = b"\xa7", b"\xad", b"\xb9", b"\xfc\x06"
UNSIGNED_TO_FLOAT, TO_SINGLE, FROM_SINGLE, FLOAT_BITS = b"\xba", b"\xb6", b"\xbb", b"\xbd"

# These map an array's typecode to an opcode. An alignment and an offset follow the opcode.
LOAD = dict(zip("qQfdbBhHiI", b"\x29\x29\x2a\x2b\x30\x31\x32\x33\x34\x35", strict=True))
STORE = dict(zip("qQfdbBhHiI", b"\x37\x37\x38\x39\x3c\x3c\x3d\x3d\x3e\x3e", strict=True))

PAGE = 1 << 16
# The functions of `math` that a module can import, with how many floats each takes. They are the
# host's own, so that their results match the interpreter's to the last bit.
HOST_FUNCTIONS = {"log": 1, "log2": 1, "log10": 1, "exp": 1, "tanh": 1, "pow": 2, "fmod": 2}


class Function(NamedTuple):
    """A finished function. Types are strings of I64 and F64."""

    parameters: bytes
    results: bytes
    locals: bytes
    code: bytes


def unsigned(number: int) -> bytes:
    """Encode a number as LEB128: seven bits a byte, with the top bit set if more follow."""
    if number < 128:
        return bytes([number])
    return bytes([number & 127 | 128]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    """Encode a number as signed LEB128."""
    if -64 <= number < 64:
        return bytes([number & 127])
    return bytes([number & 127 | 128]) + signed(number >> 7)


def int_constant(number: int) -> bytes:
    """Encode the low 64 bits of an integer."""
    return I64_CONST + signed((number + (1 << 63)) % (1 << 64) - (1 << 63))


def float_constant(number: float) -> bytes:
    return F64_CONST + struct.pack("<d", number)


def access(opcode: int, offset: int) -> bytes:
    """Encode a load or a store, at the address on the stack plus `offset`."""
    return bytes([opcode, 0]) + unsigned(offset)


def sized(content: bytes) -> bytes:
    """Put the length of some bytes in front of them."""
    return unsigned(len(content)) + content


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def encode_module(
    imports: list[str], functions: list[Function], exports: dict[str, int], memory_size: int
) -> bytes:
    """Encode a module that exports its memory and some functions. Imports are numbered first."""
    pages = unsigned(memory_size // PAGE + 1)
    exported = [sized(name.encode()) + b"\x00" + unsigned(at) for name, at in exports.items()]
    types = [(F64 * HOST_FUNCTIONS[name], F64) for name in imports]
    types += [(each.parameters, each.results) for each in functions]
    sections = {
        1: [b"\x60" + sized(parameters) + sized(results) for parameters, results in types],
        2: [
            sized(b"math") + sized(name.encode()) + b"\x00" + unsigned(index)
            for index, name in enumerate(imports)
        ],
        3: [unsigned(index) for index in range(len(imports), len(types))],
        5: [b"\x01" + pages + pages],
        7: [*exported, sized(b"memory") + b"\x02\x00"],
        10: [
            sized(_vector(bytes([1, local]) for local in each.locals) + each.code + END)
            for each in functions
        ],
    }
    body = b"".join(bytes([number]) + sized(_vector(items)) for number, items in sections.items())
    return b"\0asm\1\0\0\0" + body
