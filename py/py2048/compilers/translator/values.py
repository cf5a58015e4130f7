"""What the translator knows about a value: its kind, its range, and the code that computes it."""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from types import FunctionType
from typing import Any, NamedTuple

from py2048.compilers.translator import binary as op
from py2048.compilers.translator.errors import AlreadyRefused, Fault, Unsupported
from py2048.compilers.translator.overflow import MIXED_SIGNS, TOO_WIDE, Source, tighten

LOWEST, HIGHEST, HIGHEST_UNSIGNED = -(1 << 63), (1 << 63) - 1, (1 << 64) - 1
UNBOUNDED = 1 << 65  # A range that ends here has no known end.
NOT_NUMPY, NUMPY_NUMBER, NUMPY_BOOL = range(3)
MAX_LENGTH = (1 << 31) - 1  # No table or list has more items.
FOR_CHANGING = "make it in one go with a comprehension, or use a list"
FOR_TEXT = "use numbers, or flags such as `Direction.LEFT`"


class IntOrFlags:
    """The kind of an integer that is flags on some paths only, so that `~` and `in` are unclear."""


@dataclass(frozen=True)
class Table:
    """The kind of a reference to a table, which is `address << 32 | length`."""

    typecode: str
    item: "Kind"
    # This is raised when a stored item is out of range. It is None for a read-only table.
    misfit: type[Exception] | None = None
    origin: str = ""  # This is "list", "tuple" or "ndarray", if the table stands for one.


@dataclass(eq=False)
class List:
    """The kind of the lists made at one place in the source. It outlasts an attempt.

    Such a list is held like a tuple until it is seen to change, and from then on in memory.
    """

    request_retry: Callable[[], None]
    request_restart: Callable[[], None]
    is_tuple: bool = False  # A tuple counts as a list if its length is only known while running.
    is_in_memory: bool = False
    is_relied_on: bool = False  # This says that this attempt has emitted code that assumes `item`.
    item: "Value | None" = None  # This is the shape of every item, once one has been stored.
    merged_into: "List | None" = None

    @property
    def root(self) -> "List":
        return self.merged_into.root if self.merged_into else self

    def admit(self, item: "Value") -> None:
        """Widen the shape of the items to cover this one."""
        if REFUSED in parts_of(item):
            return
        if sees_variables(item):
            raise Unsupported(
                f"{describe(item)} cannot be kept in a list that is made while running"
            )
        root = self.root
        widened = shape(all_exact(item if root.item is None else join(root.item, item)))
        if widened != root.item:
            root.item = widened
            if root.is_relied_on:
                self.request_retry()

    def merge(self, other: "List") -> None:
        """Give two kinds of list one shape of item, so that a variable can hold either."""
        ours, theirs = self.root, other.root
        if ours is not theirs:
            for one, another in (ours, theirs), (theirs, ours):
                if another.item is not None:
                    one.admit(another.item)
            ours.is_relied_on |= theirs.is_relied_on
            theirs.merged_into = ours

    def __eq__(self, other: object) -> bool:
        return isinstance(other, List) and other.root is self.root

    def __hash__(self) -> int:
        return 0  # Merging must not change the hash.


# The types are int (which covers bool), float, an IntFlag class and IntOrFlags.
Kind = type | Table | List


class Number(NamedTuple):
    """One WebAssembly value. Its code has no effects, so it can be dropped or repeated.

    For an integer, `low` and `high` bound Python's value, and the code gives its low bits. The
    integer is exact if those bits determine it, read either as signed or as unsigned.
    """

    code: bytes
    kind: Kind = int
    low: int = LOWEST  # For a table, `low` and `high` bound its length.
    high: int = HIGHEST
    constant: int | None = None
    test: bytes | None = None  # This is shorter code for whether it is true, as an i32.
    # This gives the number as a sum of code and a constant, neither of them negative.
    parts: tuple[bytes, int] | None = None
    may_be_int: bool = False  # This marks a float that is an integer on some paths in Python.
    bits: int = 64  # So many low bits are right. A right shift of an inexact integer leaves fewer.
    sources: frozenset[Source] = frozenset()  # These let it go beyond the signed range.
    numpy: int = NOT_NUMPY  # This says what it may be in Python, if it comes from a NumPy array.
    # For a constant list of integers, or of such lists, these are the least and the greatest.
    contents: tuple[int, int] | None = None

    @property
    def is_signed(self) -> bool:
        return self.low >= LOWEST and self.high <= HIGHEST

    @property
    def is_exact(self) -> bool:
        return self.high <= (HIGHEST_UNSIGNED if self.low >= 0 else HIGHEST) and self.low >= LOWEST

    @property
    def type(self) -> bytes:
        return op.F64 if self.kind is float else op.I64


class Items(NamedTuple):
    """A tuple, or a list that never changes, held item by item."""

    items: "tuple[Value, ...]"
    source: Any = None  # This is the constant that it came from, if any.
    is_list: bool = False
    sites: frozenset[List] = frozenset()  # These are the places that may have made the list.
    fields: tuple[str, ...] = ()  # These are the names of a NamedTuple's items.


@dataclass(frozen=True)
class Maybe:
    """A value that is None on some paths, or a variable that some paths leave unset."""

    state: Number  # This holds IS_UNSET, IS_NONE or IS_PRESENT.
    value: "Value"
    can_be_unset: bool = False
    fault: Fault | None = field(default=None, compare=False)  # This says where the None came from.


IS_UNSET, IS_NONE, IS_PRESENT = range(3)


@dataclass(frozen=True, eq=False)
class Static:
    """An object that exists only while translating: a function, a class, a module or None."""

    thing: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


class Local:
    """The base of the things in a `Static` that may read their WebAssembly function's locals."""


Value = Number | Items | Maybe | Static
NONE = Static(None)
UNSET = Static(object())
# This stands for what was refused, so that the search for obstacles can go on.
REFUSED = Static(object())


def constant(number: int, kind: Kind = int) -> Number:
    number = int(number)
    return Number(op.int_constant(number), kind, number, number, number)


def real(number: float) -> Number:
    return Number(op.float_constant(number), float)


def ranged(code: bytes, low: int, high: int) -> Number:
    """Make an integer that is known to be in a range."""
    return constant(low) if low == high else Number(code, int, low, high)


def inexact(code: bytes, is_natural: bool, sources: frozenset[Source], bits: int = 64) -> Number:
    """Make an integer of which only the low bits are known, and whether it can be negative."""
    return Number(code, int, 0 if is_natural else -UNBOUNDED, UNBOUNDED, bits=bits, sources=sources)


def exact(value: Number) -> Number:
    """Insist on the whole of a number. If only its low bits are known, ask for checks."""
    if value.is_exact:
        return value
    if not value.sources:
        is_mixed = value.constant is None and value.low < 0
        raise Unsupported(MIXED_SIGNS if is_mixed else TOO_WIDE)
    tighten(value.sources)
    # The translation will be made again, so any value will do for the rest of this attempt.
    return Number(value.code, int, 0 if value.low >= 0 else LOWEST, HIGHEST)


def all_exact(value: Value) -> Value:
    is_exact = all(each.is_exact for each in numbers_in(value))
    return value if is_exact else map_numbers(exact, value)


def boolean(test: bytes) -> Number:
    return Number(test + op.FROM_I32, int, 0, 1, None, test)


def is_flags(kind: object) -> bool:
    """Say whether this is an IntFlag class whose meaning is known."""
    return isinstance(kind, type) and issubclass(kind, IntFlag) and _is_ordinary(kind)


@functools.lru_cache(maxsize=64)
def _is_ordinary(kind: type[IntFlag]) -> bool:
    """Say whether the members are 1, 2, 4 and so on, and no operator but `in` is redefined."""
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


def is_named_tuple(kind: Any) -> bool:
    """Say whether this is a NamedTuple class that leaves a tuple's operators as they are."""
    if not (isinstance(kind, type) and kind.__bases__ == (tuple,) and hasattr(kind, "_fields")):
        return False
    operators = set(vars(kind)) & set(vars(tuple))
    return operators <= {"__doc__", "__new__", "__repr__", "__getnewargs__"}


def anything(kind: Kind, code: bytes = b"") -> Number:
    """Make a number of which only the kind is known."""
    if isinstance(kind, Table | List):
        return Number(code, kind, 0, MAX_LENGTH)
    if issubclass(kind, IntFlag):
        return Number(code, kind, 0, (1 << len(kind)) - 1)
    return Number(code, kind)


def vague(value: Number, code: bytes = b"") -> Number:
    """Make a number of the same kind, whose range says only whether it is negative or large."""
    result = anything(value.kind, code)._replace(may_be_int=value.may_be_int, numpy=value.numpy)
    if value.kind not in (int, IntOrFlags):
        return result
    if value.is_exact:
        high = HIGHEST if value.is_signed else HIGHEST_UNSIGNED
        return result._replace(
            low=0 if value.low >= 0 else LOWEST, high=high, sources=value.sources
        )
    if value.bits < 64:  # A loop would lose more bits each time round.
        return vague(exact(value), code)
    return inexact(code, value.low >= 0, value.sources)._replace(kind=value.kind)


def is_table(value: Value) -> bool:
    return isinstance(value, Number) and isinstance(value.kind, Table)


def list_kind(value: Value) -> List | None:
    """Give the kind of a list in memory, or None for any other value."""
    return value.kind.root if isinstance(value, Number) and isinstance(value.kind, List) else None


def is_numeric(value: Value) -> bool:
    return isinstance(value, Number) and isinstance(value.kind, type)


def sequence_type(value: Value) -> str:
    """Give "list" or "tuple" if the value is one in Python, and otherwise an empty string."""
    if isinstance(value, Items):
        return "list" if value.is_list else "tuple"
    if kind := list_kind(value):
        return "tuple" if kind.is_tuple else "list"
    origin = getattr(getattr(value, "kind", None), "origin", "")
    return origin if origin in ("list", "tuple") else ""


def describe(value: Value) -> str:
    """Say what to call a value in a message."""
    if value == REFUSED:
        raise AlreadyRefused
    if isinstance(value, Static):
        name = getattr(value.thing, "DESCRIPTION", type(value.thing).__name__)
        article = "an" if name[0] in "aeioAEIO" else "a"
        return "None" if value.thing is None else f"{article} {name}"
    if isinstance(value, Maybe):
        return f"{describe(value.value)} or None"
    if isinstance(value, Items):
        return f"a {sequence_type(value)} of {len(value.items)}"
    if isinstance(value.kind, Table):
        return f"a table of typecode {value.kind.typecode!r}"
    if isinstance(value.kind, List):
        return f"a {sequence_type(value)}"
    return "a float" if value.kind is float else "an integer"


def number(value: Value) -> Number:
    """Pass a value on if it is a float or an exact integer, and otherwise refuse it."""
    return exact(any_number(value))


def any_number(value: Value) -> Number:
    """Do what `number` does, for a use that needs only the low bits of an integer."""
    if not (isinstance(value, Number) and is_numeric(value)):
        is_text = isinstance(getattr(value, "thing", None), str)
        advice = FOR_TEXT if is_text else "take one of its items, or compare like with like"
        raise Unsupported(
            f"{describe(value)} is used where only a number can be compiled: {advice}"
        )
    return value


def integer(value: Value) -> Number:
    """Pass a value on if it is an integer, and otherwise refuse it."""
    if (found := number(value)).kind is float:
        raise Unsupported("this needs an integer, but may get a float: put `int()` round it")
    return found


def move_to_memory(group: Items) -> None:
    """Refuse to change a list that is held like a tuple, and have the next attempt use memory."""
    waiting = [site for site in group.sites if not site.is_in_memory]
    for site in waiting:
        site.is_in_memory = True
        site.request_restart()
    raise Unsupported(
        f"this {sequence_type(group)} is a constant in compiled code: change a copy made with"
        " `list()`, and keep what must outlast a move in `scratch`"
    )


def join(one: Value, other: Value) -> Value:
    """Work out what is known of a value that may be either of two. It keeps the first's code."""
    if one is other or other == REFUSED or (isinstance(one, Static) and one == other):
        return one
    if one == REFUSED:
        return other
    if isinstance(one, Number) and isinstance(other, Number):
        return _join_numbers(one, other)
    if any(isinstance(each, Maybe) or each in (NONE, UNSET) for each in (one, other)):
        first, second = as_maybe(one), as_maybe(other)
        values = [each.value for each in (first, second) if each.value != NONE]
        return Maybe(
            _join_numbers(first.state, second.state),
            functools.reduce(join, values) if values else NONE,
            first.can_be_unset or second.can_be_unset,
            first.fault or second.fault,
        )
    if sequence_type(one) == sequence_type(other):
        groups = [each for each in (one, other) if isinstance(each, Items)]
        if len(groups) == 2 and len(groups[0].items) == len(groups[1].items):
            items = tuple(map(join, groups[0].items, groups[1].items))
            source = groups[0].source if groups[0].source is groups[1].source else None
            fields = groups[0].fields if groups[0].fields == groups[1].fields else ()
            sites = groups[0].sites | groups[1].sites
            return Items(items, source, groups[0].is_list, sites, fields)
        if sites := frozenset().union(*(each.sites for each in groups)):
            move_to_memory(groups[0]._replace(sites=sites))
    raise _mismatch(one, other)


def _join_numbers(one: Number, other: Number) -> Number:
    kind = one.kind
    if isinstance(kind, List) and isinstance(other.kind, List):
        if kind.is_tuple != other.kind.is_tuple:
            raise _mismatch(one, other)
        kind.merge(other.kind)
    elif kind != other.kind and not (is_numeric(one) and is_numeric(other)):
        raise _mismatch(one, other)
    numpy = max(one.numpy, other.numpy)
    if float in (kind, other.kind):
        may_be_int = kind != other.kind or one.may_be_int or other.may_be_int
        all_exact(Items((one, other)))
        return Number(one.code, float, may_be_int=may_be_int, numpy=numpy)
    return Number(
        one.code,
        kind if kind == other.kind else IntOrFlags,
        min(one.low, other.low),
        max(one.high, other.high),
        one.constant if one.constant == other.constant else None,
        bits=min(one.bits, other.bits),
        sources=one.sources | other.sources,
        numpy=numpy,
    )


def _mismatch(one: Value, other: Value) -> Unsupported:
    first, second = describe(one), describe(other)
    if first == second:
        advice = FOR_TEXT if first == "a str" else "use it in each branch instead"
        return Unsupported(f"{first} is chosen while running: {advice}")
    advice = "put `list(...)` round it" if "a generator" in (first, second) else "keep to one"
    return Unsupported(f"a value is {first} on one path and {second} on another: {advice}")


def as_maybe(value: Value) -> Maybe:
    if isinstance(value, Maybe):
        return value
    if value == UNSET:
        return Maybe(constant(IS_UNSET), NONE, can_be_unset=True)
    return Maybe(constant(IS_NONE if value == NONE else IS_PRESENT), value)


def parts_of(value: Value) -> Iterator[Number | Static]:
    if isinstance(value, Items):
        for item in value.items:
            yield from parts_of(item)
    elif isinstance(value, Maybe):
        yield value.state
        yield from parts_of(value.value)
    else:
        yield value


def sees_variables(value: Value) -> bool:
    """Say whether a value depends on the locals of the WebAssembly function that made it."""
    return any(isinstance(getattr(part, "thing", None), Local) for part in parts_of(value))


def numbers_in(value: Value) -> list[Number]:
    return [part for part in parts_of(value) if isinstance(part, Number)]


def map_numbers(change: Callable[[Number], Number], value: Value) -> Value:
    if isinstance(value, Number):
        return change(value)
    if isinstance(value, Items):
        items = tuple(map_numbers(change, item) for item in value.items)
        return value._replace(items=items, source=None)
    if isinstance(value, Maybe):
        state = change(value.state)
        return Maybe(state, map_numbers(change, value.value), value.can_be_unset, value.fault)
    return value


def shape(value: Value) -> Value:
    """Forget everything about a value but its layout and the kinds of its numbers."""
    return map_numbers(vague, value)
