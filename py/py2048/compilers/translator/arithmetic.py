"""Floats, comparisons, and the integer arithmetic that cannot overflow. `integers` has the rest."""

import math
import operator
from collections.abc import Callable

from py2048.compilers.translator import binary as op
from py2048.compilers.translator.emitter import Emitter, truth
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.values import (
    HIGHEST,
    LOWEST,
    NOT_NUMPY,
    NUMPY_BOOL,
    Number,
    Value,
    boolean,
    constant,
    join,
    number,
    ranged,
    real,
)

ZERO, ONE = constant(0), constant(1)
EXACT_IN_FLOAT = 1 << 53
TOO_LARGE = "an integer is too large to treat as a float: keep it below 2**53, or use `float()`"

_Operator = Callable[[int, int], int]
_COMPARISONS: dict[str, _Operator] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MONOTONIC: dict[str, tuple[bytes, _Operator]] = {
    "+": (op.ADD, operator.add),
    "-": (op.SUBTRACT, operator.sub),
    "*": (op.MULTIPLY, operator.mul),
    ">>": (op.SHIFT_RIGHT, operator.rshift),
}
_BITWISE: dict[str, tuple[bytes, _Operator]] = {
    "&": (op.AND, operator.and_),
    "|": (op.OR, operator.or_),
    "^": (op.XOR, operator.xor),
}


def operate_on_floats(out: Emitter, symbol: str, left: Number, right: Number) -> Number:
    """Apply `/`, or `+`, `-` or `*` where one side is a float. `library` has the others."""
    if symbol == "/":
        return _divide(out, left, right)
    if symbol not in op.FLOAT_ARITHMETIC:
        raise Unsupported(f"`{symbol}` needs integers, but may get a float: use `int()`")
    may_be_int = could_be_int(left) and could_be_int(right)
    if may_be_int:
        left, right = to_exact_float(out, left), to_exact_float(out, right)
    code = to_float(left).code + to_float(right).code + op.FLOAT_ARITHMETIC[symbol]
    return int_or_float(out, Number(code, float)) if may_be_int else Number(code, float)


def could_be_int(value: Number) -> bool:
    return value.kind is not float or value.may_be_int


def int_or_float(out: Emitter, value: Number) -> Number:
    """Check a float where Python may have an exact integer. If it is large, the two may differ."""
    value = out.pin(value)
    size = Number(value.code + op.FLOAT_ABS, float)
    large = compare(">=", size, real(EXACT_IN_FLOAT))
    out.fail_if(bitwise("&", large, compare("<", size, real(math.inf))), Unsupported, TOO_LARGE)
    return value._replace(may_be_int=True)


def monotonic(symbol: str, left: Number, right: Number) -> Number:
    """Apply `+`, `-`, `*` or `>>` by 0 to 63, where the result is sure to fit the signed range.

    For these operators, the ends of that range come from the ends of the operands' ranges.
    """
    opcode, apply = _MONOTONIC[symbol]
    corners = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    if left.constant is not None and right.constant is not None:
        return constant(corners[0])
    code = left.code + right.code + opcode
    if min(corners) < LOWEST or max(corners) > HIGHEST:
        return Number(code)
    result = ranged(code, min(corners), max(corners))
    if symbol == "+" and min(left.low, right.low) >= 0:
        for variable, fixed in (left, right), (right, left):
            if fixed.constant is not None:
                code, added = variable.parts or (variable.code, 0)
                return result._replace(parts=(code, added + fixed.constant))
    return result


def bitwise(symbol: str, left: Number, right: Number) -> Number:
    """Apply `&`, `|` or `^` to two constants, two signed integers or two unsigned ones."""
    opcode, apply = _BITWISE[symbol]
    if left.constant is not None and right.constant is not None:
        return constant(apply(left.constant, right.constant))
    code = left.code + right.code + opcode
    highs = [side.high for side in (left, right) if side.low >= 0]
    if symbol == "&" and highs:
        return ranged(code, 0, min(highs))
    return ranged(code, 0, (1 << max(highs).bit_length()) - 1) if len(highs) == 2 else Number(code)


def _divide(out: Emitter, left: Number, right: Number) -> Number:
    if left.kind is not float and right.kind is not float:
        left, right = to_exact_float(out, left), to_exact_float(out, right)
    right = out.pin(to_float(right))
    out.fail_if(compare("==", right, real(0)), ZeroDivisionError, "division by zero")
    return Number(to_float(left).code + right.code + op.FLOAT_ARITHMETIC["/"], float)


def to_float(value: Number) -> Number:
    if value.kind is float:
        return Number(value.code, float)
    return Number(value.code + (op.TO_FLOAT if value.is_signed else op.UNSIGNED_TO_FLOAT), float)


def to_exact_float(out: Emitter, value: Number) -> Number:
    """Convert to a float, and fail if that rounds. Python's `/` and comparisons are exact."""
    if value.kind is not float and max(-value.low, value.high) > EXACT_IN_FLOAT:
        value = out.pin(value)
        rounded = compare("!=", Number(to_float(value).code + op.FROM_FLOAT), value)
        inexact = bitwise("|", rounded, compare("==", value, constant(HIGHEST)))
        out.fail_if(inexact, Unsupported, TOO_LARGE)
    return to_float(value)


def compare(symbol: str, left: Number, right: Number) -> Number:
    """Compare two exact integers or two floats."""
    if left.kind is float:
        return boolean(left.code + right.code + op.COMPARE_FLOATS[symbol])
    low, high = left.low - right.high, left.high - right.low
    differences = (low, high, 0) if low <= 0 <= high else (low, high)
    outcomes = {_COMPARISONS[symbol](difference, 0) for difference in differences}
    if len(outcomes) == 1:
        return constant(outcomes.pop())
    if left.is_signed and right.is_signed:
        return boolean(left.code + right.code + op.COMPARE_INTS[symbol])
    as_unsigned = boolean(left.code + right.code + op.COMPARE_UNSIGNED[symbol])
    if min(left.low, right.low) >= 0:
        return as_unsigned
    # One side may need its top bit. If the other is negative, it is the smaller.
    lesser, difference = (left, -1) if left.low < 0 else (right, 1)
    is_negative = compare("<", Number(lesser.code), ZERO)
    return choose(is_negative, constant(_COMPARISONS[symbol](difference, 0)), as_unsigned)


def compare_numbers(out: Emitter, symbol: str, left: Value, right: Value) -> Number:
    left, right = number(left), number(right)
    numpy = NUMPY_BOOL if left.numpy or right.numpy else NOT_NUMPY
    if left.kind is float or right.kind is float:
        left, right = to_exact_float(out, left), to_exact_float(out, right)
    return compare(symbol, left, right)._replace(numpy=numpy)


def outside(value: Number, low: int, high: int) -> Number:
    """Test whether an integer is outside a range. `value` must come from `Emitter.pin`."""
    return bitwise("|", compare("<", value, constant(low)), compare(">", value, constant(high)))


def choose(condition: Number, if_true: Number, if_false: Number) -> Number:
    """Pick one of two numbers by a condition, without a branch."""
    if condition.constant is not None:
        return if_true if condition.constant else if_false
    either = join(if_true, if_false)
    assert isinstance(either, Number)
    return either._replace(
        code=if_true.code + if_false.code + truth(condition) + op.SELECT, test=None, parts=None
    )


def to_bool(value: Value) -> Number:
    known = number(value).constant
    return boolean(truth(value)) if known is None else constant(bool(known))


def negation(value: Value) -> Number:
    known = number(value).constant
    return boolean(truth(value) + op.NOT) if known is None else constant(not known)


def plain(value: Number) -> Number:
    """Turn flags into a plain integer. Other numbers stay as they are."""
    return value if value.kind is float else value._replace(kind=int)
