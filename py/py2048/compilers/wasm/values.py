"""What the translator knows about a value: its kind, its range, and the code that computes it."""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntFlag
from types import FunctionType
from typing import Any, NamedTuple

from py2048.compilers.wasm import binary as op
from py2048.compilers.wasm.errors import Unsupported

LOWEST, HIGHEST = -(1 << 63), (1 << 63) - 1
LONGEST_TABLE = (1 << 31) - 1


class IntOrFlags:
    """The kind of an integer that is flags on some paths only, so that `~` and `in` are unclear."""


@dataclass(frozen=True)
class Table:
    """The kind of a reference to a table, which is `address << 32 | length`."""

    typecode: str
    item: "Kind"
    misfit: type[Exception] | None = None  # for an item out of range; None if read-only


Kind = type | Table  # int (bool too), float, an IntFlag class, IntOrFlags or a Table


class Number(NamedTuple):
    """One WebAssembly value. Its code has no effects, so it can be dropped or repeated."""

    code: bytes
    kind: Kind = int
    low: int = LOWEST  # for a table, `low` and `high` bound its length
    high: int = HIGHEST
    constant: int | None = None
    test: bytes | None = None  # a shorter way to its truth, as an i32
    parts: tuple[bytes, int] | None = None  # as a sum of code and a constant, neither negative

    @property
    def type(self) -> bytes:
        return op.F64 if self.kind is float else op.I64


class Group(NamedTuple):
    """A tuple, held item by item. `source` is the constant that it came from, if any."""

    items: "tuple[Value, ...]"
    source: Any = None


@dataclass(frozen=True, eq=False)
class Static:
    """An object that exists only while translating: a function, a class, a module or None."""

    thing: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


Value = Number | Group | Static
NONE = Static(None)


def wrap(number: int) -> int:
    """The signed 64-bit integer with the same low bits."""
    return (number - LOWEST & (1 << 64) - 1) + LOWEST


def constant(number: int, kind: Kind = int) -> Number:
    number = wrap(int(number))
    return Number(op.int_constant(number), kind, number, number, number)


def real(number: float) -> Number:
    return Number(op.float_constant(number), float)


def ranged(code: bytes, low: int, high: int) -> Number:
    """An integer whose true value is in that range, unless that could wrap."""
    if low < LOWEST or high > HIGHEST:
        return Number(code)
    return constant(low) if low == high else Number(code, int, low, high)


def boolean(test: bytes) -> Number:
    return Number(test + op.FROM_I32, int, 0, 1, None, test)


def is_flags(kind: object) -> bool:
    """Whether this is an IntFlag class whose meaning is known."""
    return isinstance(kind, type) and issubclass(kind, IntFlag) and _is_ordinary(kind)


@functools.lru_cache(maxsize=64)
def _is_ordinary(kind: type[IntFlag]) -> bool:
    """Its members are 1, 2, 4 and so on, in order, and it redefines no operator but `in`."""
    methods = (vars(base).items() for base in kind.__mro__ if base not in IntFlag.__mro__)
    redefined = {
        name
        for name, method in itertools.chain(*methods)
        if name.startswith("__")
        and isinstance(method, FunctionType)
        and method.__module__ != "enum"
    }
    in_order = all(member == 1 << bit for bit, member in enumerate(kind))
    return in_order and redefined <= {"__contains__", "__repr__", "__str__", "__annotate_func__"}


def anything(kind: Kind, code: bytes = b"") -> Number:
    """A number of which only the kind is known."""
    if isinstance(kind, Table):
        return Number(code, kind, 0, LONGEST_TABLE)
    if issubclass(kind, IntFlag):
        return Number(code, kind, 0, (1 << len(kind)) - 1)
    return Number(code, kind)


def describe(value: Value) -> str:
    """What to call a value in a message."""
    if isinstance(value, Static):
        return "None" if value.thing is None else f"a {type(value.thing).__name__}"
    if isinstance(value, Group):
        return f"a tuple of {len(value.items)}"
    if isinstance(value.kind, Table):
        return f"a table of typecode {value.kind.typecode!r}"
    return "a float" if value.kind is float else "an integer"


def number(value: Value) -> Number:
    """The value, which has to be an integer or a float."""
    if not isinstance(value, Number) or isinstance(value.kind, Table):
        raise Unsupported(f"{describe(value)} is used where only a number can be compiled")
    return value


def integer(value: Value) -> Number:
    """The value, which has to be an integer."""
    if (found := number(value)).kind is float:
        raise Unsupported("a float is used where only an integer can be compiled")
    return found


def join(one: Value, other: Value) -> Value:
    """What is known of a value that may be either. It keeps the code of the first."""
    if one is other or (isinstance(one, Static) and one == other):
        return one
    if isinstance(one, Group) and isinstance(other, Group) and len(one.items) == len(other.items):
        source = one.source if one.source is other.source else None
        return Group(tuple(map(join, one.items, other.items)), source)
    if isinstance(one, Number) and isinstance(other, Number):
        kinds = {one.kind, other.kind}
        if len(kinds) == 1 or not any(kind is float or isinstance(kind, Table) for kind in kinds):
            return Number(
                one.code,
                one.kind if len(kinds) == 1 else IntOrFlags,
                min(one.low, other.low),
                max(one.high, other.high),
                one.constant if one.constant == other.constant else None,
            )
    first, second = describe(one), describe(other)
    if first == second:
        raise Unsupported(f"{first} is chosen while running, and only numbers and tables can be")
    advice = " (write 0.0 for 0)" if {first, second} == {"an integer", "a float"} else ""
    raise Unsupported(f"a value is {first} on one path and {second} on another{advice}")


def numbers_in(value: Value) -> Iterator[Number]:
    if isinstance(value, Number):
        yield value
    elif isinstance(value, Group):
        for item in value.items:
            yield from numbers_in(item)


def map_numbers(change: Callable[[Number], Number], value: Value) -> Value:
    if isinstance(value, Group):
        return Group(tuple(map_numbers(change, item) for item in value.items))
    return change(value) if isinstance(value, Number) else value


def shape(value: Value) -> Value:
    """The value with everything forgotten but its kinds."""
    return map_numbers(lambda each: anything(each.kind), value)
