"""Operators, comparisons and truth for values of every sort."""

import math
from enum import Flag
from typing import Any

from py2048.compilers.translator import arithmetic, integers, library, lists, lookups, loops
from py2048.compilers.translator import binary as op
from py2048.compilers.translator.arithmetic import (
    ONE,
    ZERO,
    bitwise,
    choose,
    compare,
    compare_numbers,
    could_be_int,
    negation,
    to_bool,
    to_exact_float,
)
from py2048.compilers.translator.conversions import UNDECIDED, is_none, present
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.scope import Scope
from py2048.compilers.translator.values import (
    NONE,
    NUMPY_BOOL,
    NUMPY_NUMBER,
    REFUSED,
    Items,
    Maybe,
    Number,
    Static,
    Value,
    any_number,
    constant,
    describe,
    integer,
    is_flags,
    is_numeric,
    number,
    sequence_type,
)

MAX_REPEATED = 16  # `[x] * n` is held item by item up to this length.
NUMPY_BOOLS = "NumPy's comparisons do not count as 0 and 1 here: put `int()` round each"


def operate(scope: Scope, symbol: str, left: Value, right: Value) -> Value:
    """Apply a binary operator to two numbers, or `+` or `*` to sequences."""
    if symbol == "+" and sequence_type(left) and sequence_type(left) == sequence_type(right):
        if isinstance(left, Items) and isinstance(right, Items):
            return like(scope, left, left.items + right.items)
        return scope.call(library.joined, left, right)
    if symbol == "*" and (sequence_type(left) or sequence_type(right)):
        items, times = (left, integer(right)) if sequence_type(left) else (right, integer(left))
        count = times.constant
        if (
            isinstance(items, Items)
            and count is not None
            and len(items.items) * count <= MAX_REPEATED
        ):
            return like(scope, items, items.items * count)
        return scope.call(library.repeated, items, times)
    left, right = any_number(left), any_number(right)
    result = any_number(_operate_on_numbers(scope, symbol, left, right))
    if NUMPY_BOOL in (left.numpy, right.numpy) and _is_bool(left) and _is_bool(right):
        if symbol not in ("&", "|", "^"):
            raise Unsupported(NUMPY_BOOLS)
        return result._replace(numpy=NUMPY_BOOL)
    return result._replace(numpy=NUMPY_NUMBER) if left.numpy or right.numpy else result


def _is_bool(value: Number) -> bool:
    """Say whether Python may hold a number as a bool, and it may be true."""
    is_zero_or_one = value.kind is int and value.low >= 0 and value.high == 1
    return value.numpy == NUMPY_BOOL or (is_zero_or_one and not value.numpy)


def _operate_on_numbers(scope: Scope, symbol: str, left: Number, right: Number) -> Value:
    has_float = float in (left.kind, right.kind)
    if not (has_float or symbol == "/" or (symbol == "**" and right.high < 0)):
        return integers.operate(scope, symbol, left, right)
    left, right = number(left), number(right)
    if symbol == "**":
        return float_power(scope, left, right)
    if symbol in ("//", "%"):
        both = scope.call(library.float_divmod, *_as_floats(scope, left, right))
        return _maybe_int(scope, lists.read(scope, both, constant(symbol == "%")), left, right)
    return arithmetic.operate_on_floats(scope.out, symbol, left, right)


def operate_on_one(scope: Scope, symbol: str, value: Value) -> Number:
    """Apply `+`, `-` or `~` to a number."""
    value = any_number(value)
    if value.numpy == NUMPY_BOOL:
        raise Unsupported(NUMPY_BOOLS)
    if symbol == "+":
        return arithmetic.plain(value)
    if value.kind is float and symbol == "-":
        return value._replace(code=value.code + op.FLOAT_NEGATE)
    apply = integers.negative if symbol == "-" else integers.inverse
    return apply(scope, integer(value) if value.kind is float else value)._replace(
        numpy=value.numpy
    )


def float_power(scope: Scope, base: Number, exponent: Number) -> Value:
    result = scope.call(math.pow, *_as_floats(scope, base, exponent))
    return _maybe_int(scope, result, base, exponent)


def _as_floats(scope: Scope, *operands: Number) -> list[Number]:
    return [to_exact_float(scope.out, each) for each in operands]


def _maybe_int(scope: Scope, result: Value, *operands: Number) -> Value:
    is_float = not all(map(could_be_int, operands))
    return result if is_float else arithmetic.int_or_float(scope.out, number(result))


def like(scope: Scope, model: Items, items: tuple[Value, ...]) -> Value:
    """Make a list or a tuple of these items, whichever `model` is."""
    return lists.make(scope, items) if model.is_list else Items(items)


def take_slice(scope: Scope, items: Value, bounds: list[Value]) -> Value:
    if not sequence_type(items):
        raise Unsupported(f"a slice of {describe(items)} cannot be compiled: loop over a `range`")
    known = [None if each == NONE else getattr(each, "constant", None) for each in bounds]
    if isinstance(items, Items) and known.count(None) == bounds.count(NONE) and known[2] != 0:
        return like(scope, items, items.items[slice(*known)])
    return scope.call(library.sliced, items, *bounds)


def is_true(scope: Scope, value: Value, /) -> Number:
    if isinstance(value, Maybe):
        return bitwise("&", negation(is_none(value)), is_true(scope, value.value))
    if value in (NONE, REFUSED):
        return ZERO if value == NONE else UNDECIDED
    is_range = isinstance(getattr(value, "thing", None), loops.Range)
    if sequence_type(value) or is_range or lookups.lookup_in(scope, value):
        return to_bool(loops.length(scope, value))
    return to_bool(value)


def is_same(scope: Scope, left: Value, right: Value) -> Number:
    """Translate `left is right`."""
    if NONE in (left, right):
        return is_none(right if left == NONE else left)
    if REFUSED not in (left, right) and (isinstance(left, Static) or isinstance(right, Static)):
        return constant(left == right)
    kinds = [number(each.value if isinstance(each, Maybe) else each).kind for each in (left, right)]
    if not is_flags(kinds[0]) or kinds[0] is not kinds[1]:
        raise Unsupported("`is` needs flags on both sides, or None: compare numbers with `==`")
    return relate(scope, "==", left, right)


def is_in(scope: Scope, item: Value, container: Value) -> Number:
    if isinstance(container, Items):
        found, item = ZERO, scope.snapshot(item)
        for each in container.items:
            found = bitwise("|", found, relate(scope, "==", item, each))
        return found
    if lookups.lookup_in(scope, container):
        return lookups.contains(scope, container, item)
    if not is_numeric(container):
        return to_bool(scope.call(library.contains, container, item))
    kind: Any = number(container).kind
    item = present(scope.out, item)
    if is_flags(kind) and kind.__contains__ is not Flag.__contains__:
        return to_bool(scope.call(kind.__contains__, container, item))
    if not is_flags(kind) or number(item).kind is not kind:
        raise Unsupported("`in` needs flags on both sides, and never a plain number: use `&`")
    item = scope.out.pin(number(item))
    return compare("==", item, bitwise("&", item, number(container)))


def relate(scope: Scope, symbol: str, left: Value, right: Value) -> Number:
    """Translate a comparison, such as `<` or `==`, of two values of any sort."""
    if symbol == "!=" and not (is_numeric(left) and is_numeric(right)):
        return negation(relate(scope, "==", left, right))
    if symbol == "==" and NONE in (left, right):
        return is_same(scope, left, right)
    if symbol == "==" and (isinstance(left, Maybe) or isinstance(right, Maybe)):
        values = [each.value if isinstance(each, Maybe) else each for each in (left, right)]
        absent = is_none(left), is_none(right)
        equal = relate(scope, "==", *values)
        return choose(bitwise("|", *absent), bitwise("&", *absent), equal)
    left, right = present(scope.out, left), present(scope.out, right)
    if sequence_type(left) and sequence_type(right):
        return _relate_sequences(scope, symbol, left, right)
    return compare_numbers(scope.out, symbol, left, right)


def _relate_sequences(scope: Scope, symbol: str, left: Value, right: Value) -> Number:
    """Compare two sequences. The first items that differ decide, or else the lengths."""
    if sequence_type(left) != sequence_type(right):
        if symbol == "==":
            return ZERO
        raise Unsupported("a list and a tuple have no order: make both lists")
    if isinstance(left, Items) and isinstance(right, Items):
        outcome = compare(symbol, constant(len(left.items)), constant(len(right.items)))
        for one, other in reversed(list(zip(left.items, right.items, strict=False))):
            decided = ZERO if symbol == "==" else relate(scope, symbol, one, other)
            outcome = choose(relate(scope, "==", one, other), outcome, decided)
        return outcome
    order = scope.call(library.order, left, right, ZERO if symbol == "==" else ONE)
    return compare(symbol, integer(order), ZERO)
