"""Giving values from different paths one layout: an integer as a float, None as a `Maybe`."""

import math

from py2048.compilers.translator import binary as op
from py2048.compilers.translator.arithmetic import (
    EXACT_IN_FLOAT,
    TOO_LARGE,
    choose,
    compare,
    outside,
    to_float,
)
from py2048.compilers.translator.emitter import Emitter
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.values import (
    IS_PRESENT,
    NONE,
    REFUSED,
    Items,
    Maybe,
    Number,
    Value,
    as_maybe,
    constant,
    exact,
    join,
    map_numbers,
    numbers_in,
    real,
)

# This stands for a test that was refused, so that both branches are searched for obstacles.
UNDECIDED = Number(op.int_constant(0), int, 0, 1)


def converted(value: Value, target: Value) -> list[Number]:
    """List the numbers of `value`, laid out like those of `target`, a `join` that covers it.

    This has no effects. An integer that a float cannot hold becomes NaN, which `checked` catches.
    """
    if isinstance(target, Maybe) and value != REFUSED:
        maybe = as_maybe(value)
        return [maybe.state, *converted(maybe.value, target.value)]
    if isinstance(value, Items) and isinstance(target, Items):
        pairs = zip(value.items, target.items, strict=True)
        return [each for pair in pairs for each in converted(*pair)]
    if not (isinstance(value, Number) and isinstance(target, Number)):
        return [real(0) if each.type == op.F64 else constant(0) for each in numbers_in(target)]
    if value.type == target.type:
        return [value]
    too_large = outside(exact(value), -EXACT_IN_FLOAT, EXACT_IN_FLOAT)
    return [choose(too_large, real(math.nan), to_float(value))]


def checked(out: Emitter, value: Value) -> Value:
    """Pass a value on, but fail if it held an integer that `converted` has turned into NaN."""
    for each in numbers_in(value):
        if each.may_be_int:
            out.fail_if(compare("!=", each, each), Unsupported, TOO_LARGE)
    return value


def filled(target: Value, numbers: list[Number]) -> Value:
    """Make a value with the layout of `target`, and the code of these numbers."""
    codes = iter(numbers)
    return map_numbers(
        lambda each: each._replace(code=next(codes).code, test=None, parts=None), target
    )


def select(out: Emitter, condition: Number, one: Value, other: Value) -> Value:
    """Pick one of two values of any sort by a condition, without a branch."""
    if condition.constant is not None:
        return one if condition.constant else other
    either = join(one, other)
    if not isinstance(either, Number):
        condition = out.pin(condition)
    pairs = zip(converted(one, either), converted(other, either), strict=True)
    chosen = [choose(condition, Number(a.code), Number(b.code)) for a, b in pairs]
    return checked(out, filled(either, chosen))


def is_none(value: Value) -> Number:
    if isinstance(value, Maybe):
        return compare("!=", value.state, constant(IS_PRESENT))
    return UNDECIDED if value == REFUSED else constant(value == NONE)


def present(out: Emitter, value: Value) -> Value:
    """Pass a value on, but fail if it is None. The interpreter then gives the proper error."""
    if value == NONE or isinstance(value, Maybe):
        maybe = as_maybe(value)
        reason = "None is used as a value: test for it with `is None`"
        out.throw_if(is_none(maybe), maybe.fault or out.fault(Unsupported, reason))
        return constant(0) if maybe.value == NONE else maybe.value
    return value
