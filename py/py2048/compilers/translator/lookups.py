"""Dicts and sets that are only read.

Each is held as a sequence of keys and, for a dict, a sequence of values in the same order. Integer
keys that are known while translating get a hash table. Other keys are searched one by one.
"""

from dataclasses import dataclass, replace
from typing import Any

from py2048.compilers.translator import library, lists
from py2048.compilers.translator.arithmetic import ZERO, compare
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.scope import Scope
from py2048.compilers.translator.values import (
    Items,
    Local,
    Number,
    Static,
    Value,
    constant,
    integer,
    is_numeric,
)

UNORDERED = (
    "the order of a set that is made while running cannot be compiled: loop over `sorted()` of it"
)


@dataclass(eq=False)
class Lookup(Local):
    """A dict, a set, or what a dict's `keys()` or `values()` gives. Only a dict has `values`."""

    DESCRIPTION: str
    keys: Value
    values: Value | None = None
    is_ordered: bool = True  # This says whether `keys` is in the order of a loop in Python.
    known_keys: tuple[Any, ...] | None = None  # These are the keys, if all are constants.


def lookup_in(scope: Scope, value: Value) -> Lookup | None:
    """Get the `Lookup` of a dict or a set, be it a constant or not. Other values give None."""
    thing: Any = value.thing if isinstance(value, Static) else None
    if type(thing) not in (dict, set, frozenset):
        return thing if isinstance(thing, Lookup) else None
    memory = scope.program.memory
    if id(thing) not in memory.lookups:
        keys = tuple(thing)
        values = memory.lift(tuple(thing.values())) if type(thing) is dict else None
        lookup = Lookup(type(thing).__name__, memory.lift(keys), values, known_keys=keys)
        memory.lookups[id(thing)] = thing, lookup
    found: Lookup = memory.lookups[id(thing)][1]
    return found


def is_dict(scope: Scope, value: Value) -> bool:
    lookup = lookup_in(scope, value)
    return lookup is not None and lookup.values is not None


def make_dict(scope: Scope, keys: Value, values: Value) -> Value:
    """Make a dict from keys that all differ, and their values."""
    return Static(Lookup("dict", keys, values, known_keys=_integer_constants(keys)))


def make_set(scope: Scope, keys: Value) -> Value:
    """Make a set from keys that all differ."""
    return Static(Lookup("set", keys, is_ordered=False, known_keys=_integer_constants(keys)))


def _integer_constants(keys: Value) -> tuple[Any, ...] | None:
    if not isinstance(keys, Items):
        return None
    known = tuple(getattr(key, "constant", None) for key in keys.items)
    return None if None in known or not all(map(is_numeric, keys.items)) else known


def are_distinct_constants(keys: Items) -> bool:
    known = _integer_constants(keys)
    return known is not None and len(set(known)) == len(known)


def _lookup(scope: Scope, value: Value) -> Lookup:
    lookup = lookup_in(scope, value)
    assert lookup is not None
    return lookup


def position(scope: Scope, container: Value, key: Value) -> Number:
    """Find the index of a key in `keys`, or -1 if it is not there."""
    lookup = _lookup(scope, container)
    known = lookup.known_keys
    if known is not None and isinstance(text := getattr(key, "thing", None), str):
        return constant(known.index(text) if text in known else -1)
    is_integer = isinstance(key, Number) and is_numeric(key) and key.kind is not float
    if not (known and is_integer and all(isinstance(each, int) for each in known)):
        return integer(scope.call(library.searched_position, lookup.keys, key))
    memory = scope.program.memory
    if id(known) not in memory.lookups:
        numbers = tuple(map(int, known))
        memory.lookups[id(known)] = known, (numbers, _hash_slots(numbers))
    numbers, slots = memory.lookups[id(known)][1]
    if (wanted := integer(key).constant) is not None:
        return constant(numbers.index(wanted) if wanted in numbers else -1)
    tables = memory.lift(numbers), memory.lift(slots)
    return integer(scope.call(library.hashed_position, *tables, key))


def _hash_slots(keys: tuple[int, ...]) -> tuple[int, ...]:
    """Lay out the table that `library.hashed_position` reads. Under half of it is in use."""
    slots = [-1] * (2 << len(keys).bit_length())
    for at, key in enumerate(keys):
        slot = library.hash_of(key)
        while slots[slot % len(slots)] >= 0:
            slot += 1
        slots[slot % len(slots)] = at
    return tuple(slots)


def contains(scope: Scope, container: Value, key: Value) -> Number:
    return compare(">=", position(scope, container, key), ZERO)


def value_at(scope: Scope, mapping: Value, at: Value) -> Value:
    """Read the value at the index that `position` gave."""
    values = _lookup(scope, mapping).values
    assert values is not None
    return lists.read(scope, values, at)


def keys_of(scope: Scope, mapping: Value, /) -> Value:
    return Static(replace(_lookup(scope, mapping), DESCRIPTION="view of a dict", values=None))


def values_of(scope: Scope, mapping: Value, /) -> Value:
    values = _lookup(scope, mapping).values
    assert values is not None
    return Static(Lookup("view of a dict", values))


def in_order(scope: Scope, value: Value) -> Value:
    """Get the keys of a dict or a set, for a loop over them. Other values stay as they are."""
    lookup = lookup_in(scope, value)
    if lookup and not lookup.is_ordered:
        raise Unsupported(UNORDERED)
    return in_any_order(scope, value)


def in_any_order(scope: Scope, value: Value) -> Value:
    """Do what `in_order` does, for a use whose result does not depend on the order."""
    lookup = lookup_in(scope, value)
    return lookup.keys if lookup else value
