"""The built-in functions and methods that can be compiled."""

import math
from collections.abc import Callable, Container
from functools import partial

from py2048.compilers.wasm import binary as op
from py2048.compilers.wasm import tables
from py2048.compilers.wasm.arithmetic import (
    ZERO,
    binary,
    choose,
    compare,
    compare_numbers,
    monotonic,
    negation,
    negative,
    outside,
    plain,
    to_bool,
    to_float,
)
from py2048.compilers.wasm.emitter import Emitter
from py2048.compilers.wasm.errors import Unsupported
from py2048.compilers.wasm.values import (
    LOWEST,
    Group,
    Number,
    Value,
    anything,
    constant,
    describe,
    integer,
    is_flags,
    number,
    ranged,
    real,
)

Builtin = Callable[..., Value]


def _extreme(symbol: str, out: Emitter, *values: Value) -> Value:
    """`min` or `max`. As in Python, the first of equals wins."""
    if len(values) == 1:
        if not isinstance(values[0], Group) or not values[0].items:
            raise Unsupported("`min` and `max` are compiled for numbers or a short tuple only")
        values = values[0].items
    best = number(values[0])
    for value in values[1:]:
        old, new = out.pin(best), out.pin(number(value))
        best = choose(compare_numbers(out, symbol, new, old), new, old)
        if best.kind is not float:
            extreme = min if symbol == "<" else max
            best = best._replace(low=extreme(old.low, new.low), high=extreme(old.high, new.high))
    return best


def _abs(out: Emitter, value: Value) -> Number:
    value = out.pin(plain(number(value)))
    if value.kind is float:
        return Number(value.code + op.FLOAT_ABS, float)
    code = choose(compare("<", value, ZERO), negative(value), value).code
    return ranged(code, max(value.low, -value.high, 0), max(-value.low, value.high))


def _to_int(rounding: bytes, out: Emitter, value: Value) -> Number:
    value = number(value)
    if value.kind is not float:
        return plain(value)
    value = out.pin(Number(value.code + rounding, float))
    size = _abs(out, value)
    out.fail_if(compare("!=", value, value), ValueError, "cannot convert float NaN to integer")
    infinite = compare("==", size, real(math.inf))
    out.fail_if(infinite, OverflowError, "cannot convert float infinity to integer")
    too_large = negation(compare("<", size, real(-LOWEST)))
    out.fail_if(too_large, Unsupported, "a float is too large for a 64-bit integer")
    return Number(value.code + op.FROM_FLOAT)


def _float(out: Emitter, value: Value) -> Number:
    text = getattr(value, "thing", None)
    return real(float(text)) if text in ("inf", "-inf", "nan") else to_float(number(value))


def _square_root(out: Emitter, value: Value) -> Number:
    value = out.pin(to_float(number(value)))
    out.fail_if(compare("<", value, real(0)), ValueError, "math domain error")
    return Number(value.code + op.SQUARE_ROOT, float)


def _len(out: Emitter, value: Value) -> Number:
    if isinstance(value, Group) or (isinstance(value, Number) and tables.is_table(value)):
        return tables.length(value)
    if isinstance(value, Number) and is_flags(value.kind):
        return _bit_count(out, value)
    raise Unsupported(f"`len` of {describe(value)} cannot be compiled")


def _divmod(out: Emitter, left: Value, right: Value) -> Group:
    left, right = out.pin(integer(left)), out.pin(integer(right))
    return Group((binary(out, "//", left, right), binary(out, "%", left, right)))


def _bit_count(out: Emitter, value: Number) -> Number:
    return ranged(_abs(out, value).code + op.COUNT_ONES, 0, 64)


def _bit_length(out: Emitter, value: Number) -> Number:
    return monotonic("-", constant(64), ranged(_abs(out, value).code + op.LEADING_ZEROS, 0, 64))


def to_flags(kind: type) -> Builtin:
    """Calling an IntFlag class."""

    def convert(out: Emitter, value: Value) -> Number:
        value, every = out.pin(integer(value)), anything(kind).high
        reason = f"a number outside 0 to {every} is made into a {kind.__name__}"
        out.fail_if(outside(value, 0, every), Unsupported, reason)
        fits = value.low >= 0 and value.high <= every
        return value._replace(kind=kind) if fits else anything(kind, value.code)

    return convert


# By the id of the function: how to compile it, and the numbers of arguments that it may have.
BUILTINS: dict[int, tuple[Builtin, Container[int]]] = {
    id(min): (partial(_extreme, "<"), range(1, 256)),
    id(max): (partial(_extreme, ">"), range(1, 256)),
    id(abs): (_abs, [1]),
    id(int): (partial(_to_int, op.TRUNCATE), [1]),
    id(round): (partial(_to_int, op.NEAREST), [1]),
    id(math.floor): (partial(_to_int, op.FLOOR), [1]),
    id(math.ceil): (partial(_to_int, op.CEIL), [1]),
    id(math.sqrt): (_square_root, [1]),
    id(float): (_float, [1]),
    id(bool): (lambda out, value: to_bool(value), [1]),
    id(len): (_len, [1]),
    id(divmod): (_divmod, [2]),
}
METHODS = {"bit_count": _bit_count, "bit_length": _bit_length}
