"""The built-in functions and methods that can be compiled."""

import itertools
import math
import operator
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple

from py2048.compilers.translator import binary as op
from py2048.compilers.translator import integers, library, lists, lookups, loops
from py2048.compilers.translator.arithmetic import (
    ZERO,
    choose,
    compare,
    compare_numbers,
    monotonic,
    negation,
    operate_on_floats,
    outside,
    plain,
    to_float,
)
from py2048.compilers.translator.conversions import select
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.operators import is_true, operate
from py2048.compilers.translator.scope import Scope
from py2048.compilers.translator.values import (
    HIGHEST,
    LOWEST,
    NOT_NUMPY,
    Items,
    Number,
    Static,
    Value,
    any_number,
    anything,
    constant,
    describe,
    integer,
    is_flags,
    is_numeric,
    number,
    ranged,
    real,
    sequence_type,
)

Builtin = Callable[..., Value]  # It takes the scope, and then the call's arguments.


def _extreme(is_max: bool, scope: Scope, first: Value, *others: Value, **options: Value) -> Value:
    """Translate `min` or `max`. As in Python, the first of several equal items wins."""
    items = Items((first, *others)) if others else first
    if "key" not in options:
        items = lookups.in_any_order(scope, items)
    if options or not (
        isinstance(items, Items) and items.items and all(map(is_numeric, items.items))
    ):
        return scope.call(library.extreme, constant(is_max), items, **options)
    out, best = scope.out, number(items.items[0])
    for value in items.items[1:]:
        old, new = out.pin(number(best)), out.pin(number(value))
        best = any_number(
            select(out, compare_numbers(out, ">" if is_max else "<", new, old), new, old)
        )
        if best.kind is not float:
            extreme = max if is_max else min
            best = best._replace(low=extreme(old.low, new.low), high=extreme(old.high, new.high))
            best = best._replace(sources=frozenset()) if best.is_signed else best
    return best


def _abs(scope: Scope, value: Value, /) -> Number:
    value = scope.out.pin(plain(number(value)))
    if value.kind is float:
        return value._replace(code=value.code + op.FLOAT_ABS)
    if value.low >= 0:
        return value
    size = _size(integers.within(scope.out, value, -HIGHEST, HIGHEST))
    return size._replace(numpy=value.numpy)


def _size(value: Number) -> Number:
    """Give the absolute value of an integer that comes from `Emitter.pin`."""
    code = choose(compare("<", value, ZERO), monotonic("-", ZERO, value), value).code
    return ranged(code, max(value.low, -value.high, 0), max(-value.low, value.high))


def _to_int(rounding: bytes, scope: Scope, value: Value, /) -> Number:
    out, value = scope.out, any_number(value)
    if value.kind is not float:
        return plain(value)._replace(numpy=NOT_NUMPY)
    value = out.pin(Number(value.code + rounding, float))
    size = _abs(scope, value)
    out.fail_if(compare("!=", value, value), ValueError, "cannot convert float NaN to integer")
    infinite = compare("==", size, real(math.inf))
    out.fail_if(infinite, OverflowError, "cannot convert float infinity to integer")
    too_large = negation(compare("<", size, real(-LOWEST)))
    out.fail_if(too_large, Unsupported, "a float is too large for a 64-bit integer")
    return Number(value.code + op.FROM_FLOAT)


def _float(scope: Scope, value: Value, /) -> Number:
    if not isinstance(text := getattr(value, "thing", None), str):
        return to_float(number(value))
    try:
        return real(float(text))
    except ValueError as error:
        raise Unsupported(str(error)) from None


def _square_root(scope: Scope, value: Value, /) -> Number:
    value = scope.out.pin(to_float(number(value)))
    scope.out.fail_if(compare("<", value, real(0)), ValueError, "math domain error")
    return Number(value.code + op.SQUARE_ROOT, float)


class HostFunction(NamedTuple):
    name: str

    def emit(self, scope: Scope, *arguments: Value) -> Value:
        passed = arguments[: op.HOST_FUNCTIONS[self.name]]
        index = scope.program.findings.import_number(self.name)
        scope.out.code += b"".join(number(each).code for each in passed)
        scope.out.code += op.CALL + op.unsigned(index)
        return scope.out.pop(anything(float))


_HOSTS = {name: HostFunction(name) for name in op.HOST_FUNCTIONS}


def _of_the_host(name: str, scope: Scope, *arguments: Value) -> Value:
    if name == "log" and len(arguments) == 2:
        top, bottom = (number(_of_the_host(name, scope, each)) for each in arguments)
        return operate_on_floats(scope.out, "/", top, bottom)
    if len(arguments) != op.HOST_FUNCTIONS[name]:
        raise Unsupported(f"`math.{name}` is called with the wrong number of arguments")
    memory = scope.program.memory
    memory.allow_writes(library.MEMOS[name])
    floats = [to_float(number(each)) for each in arguments]
    memo = memory.lift(library.MEMOS[name])
    return scope.call(library.remembered, Static(_HOSTS[name]), memo, *floats)


def _len(scope: Scope, value: Value, /) -> Number:
    if isinstance(value, Number) and is_flags(value.kind):
        return _bit_count(scope, value)
    return loops.length(scope, value)


def _divmod(scope: Scope, left: Value, right: Value, /) -> Items:
    left, right = scope.out.pin(number(left)), scope.out.pin(number(right))
    return Items((operate(scope, "//", left, right), operate(scope, "%", left, right)))


def _bit_count(scope: Scope, value: Value, /) -> Number:
    return ranged(_size(scope.out.pin(integer(value))).code + op.COUNT_ONES, 0, 64)


def _bit_length(scope: Scope, value: Value, /) -> Number:
    zeros = ranged(_size(scope.out.pin(integer(value))).code + op.LEADING_ZEROS, 0, 64)
    return monotonic("-", constant(64), zeros)


def _list(scope: Scope, *items: Value) -> Value:
    if len(items) == 1 and isinstance(items[0], Items):
        return lists.make(scope, items[0].items)
    return scope.call(library.list_of, *items)


def _tuple(scope: Scope, items: Value = Items(()), /) -> Value:  # noqa: B008
    return Items(items.items) if isinstance(items, Items) else scope.call(library.tuple_of, items)


def _sorted(scope: Scope, items: Value, /, **options: Value) -> Value:
    if "key" not in options:  # With a key, items that tie would stay in the order of a set.
        items = lookups.in_any_order(scope, items)
    return scope.call(library.sorted_list, items, **options)


def _set(scope: Scope, items: Value = Items(()), /) -> Value:  # noqa: B008
    return scope.call(library.set_of, lookups.in_any_order(scope, items))


def _dict(scope: Scope, items: Value = Items(()), /) -> Value:  # noqa: B008
    if lookups.is_dict(scope, items):
        items = scope.call(library.pairs_of, items)
    return scope.call(library.dict_of, items)


def _next(scope: Scope, items: Value, /, *default: Value) -> Value:
    if not isinstance(getattr(items, "thing", None), loops.Generator):
        raise Unsupported(f"`next` needs a generator, not {describe(items)}")
    return scope.call(library.first_of, items, *default)


def _range(scope: Scope, first: Value, second: Any = None, third: Any = None, /) -> Value:
    return loops.make_range(scope, *(each for each in (first, second, third) if each is not None))


def to_flags(kind: type, scope: Scope, value: Value, /) -> Number:
    """Translate a call of an IntFlag class, such as `Direction(4)`."""
    value, every = scope.out.pin(integer(value)), anything(kind).high
    reason = f"a number outside 0 to {every} is made into a {kind.__name__}"
    scope.out.fail_if(outside(value, 0, every), Unsupported, reason)
    fits = value.low >= 0 and value.high <= every
    return value._replace(kind=kind) if fits else anything(kind, value.code)


_EMITTED: dict[Any, Builtin] = {
    min: partial(_extreme, False),
    max: partial(_extreme, True),
    abs: _abs,
    int: partial(_to_int, op.TRUNCATE),
    round: partial(_to_int, op.NEAREST),
    math.trunc: partial(_to_int, op.TRUNCATE),
    math.floor: partial(_to_int, op.FLOOR),
    math.ceil: partial(_to_int, op.CEIL),
    math.sqrt: _square_root,
    float: _float,
    bool: is_true,
    len: _len,
    operator.index: lambda scope, value: plain(integer(value)),
    divmod: _divmod,
    pow: lambda scope, base, exp: operate(scope, "**", base, exp),
    list: _list,
    tuple: _tuple,
    set: _set,
    frozenset: _set,
    dict: _dict,
    sorted: _sorted,
    next: _next,
    range: _range,
    enumerate: loops.make_enumerate,
    zip: loops.make_zip,
    reversed: loops.make_reversed,
    **{getattr(math, name): partial(_of_the_host, name) for name in _HOSTS},
    library.new_like: lambda scope, like: lists.empty(scope, sequence_type(like) == "tuple"),
    library.new_dict: lookups.make_dict,
    library.new_set: lookups.make_set,
    library.position: lookups.position,
    library.value_at: lookups.value_at,
    library.has_numpy_arrays: lambda scope: constant(scope.program.memory.has_numpy_arrays),
    library.shorten: lists.shorten,
    library.add_item: lists.append,
    library.is_float: lambda scope, value: constant(number(value).kind is float),
    library.float_bits: lambda scope, value: Number(value.code + op.FLOAT_BITS),
}
_WRITTEN: dict[Any, Any] = {
    sum: library.sum_of,
    any: library.any_of,
    all: library.all_of,
    iter: library.iterated,
    map: library.mapped,
    filter: library.filtered,
    itertools.pairwise: library.neighbours,
    itertools.product: library.all_pairs,
    math.prod: library.product_of,
    math.isnan: library.is_nan,
    math.isinf: library.is_infinite,
    math.isfinite: library.is_finite,
    math.fabs: library.float_size,
}
_BY_ID: dict[int, Builtin | FunctionType] = {id(k): v for k, v in (_EMITTED | _WRITTEN).items()}
_BY_ID |= {id(host): host.emit for host in _HOSTS.values()}
_NUMBER_METHODS: dict[str, Builtin] = {"bit_count": _bit_count, "bit_length": _bit_length}
_LIST_METHODS: dict[str, Any] = {"append": lists.append, **library.METHODS}
_DICT_METHODS: dict[str, Any] = {
    "get": library.get,
    "items": library.pairs_of,
    "keys": lookups.keys_of,
    "values": lookups.values_of,
}


def builtin_for(function: Any) -> Builtin | None:
    """Find what translates a call: a function that emits code, or one of `library` to inline."""
    return partial(to_flags, function) if is_flags(function) else _BY_ID.get(id(function))


def method_for(scope: Scope, owner: Value, name: str) -> Builtin | None:
    """Find what translates a call of a method. Its first argument is the method's owner."""
    if lookups.is_dict(scope, owner):
        return _DICT_METHODS.get(name)
    if is_numeric(owner):
        return _NUMBER_METHODS.get(name)
    if sequence_type(owner) == "list" or (sequence_type(owner) and name in ("index", "count")):
        return _LIST_METHODS.get(name)
    return None
