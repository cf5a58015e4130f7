"""Built-ins written in the subset itself. The translator inlines them at each call."""

import math
import sys
from array import array
from typing import Any

from py2048.compilers.translator.errors import Unsupported

MISSING: Any = object()  # This stands for an argument that was not given.
SUMS_ARE_COMPENSATED = sys.version_info >= (3, 12)

# These keep recent arguments and results for each function of the host. A call out of WebAssembly
# is slow, and bots ask about the same few tiles again and again.
MEMO_BITS = 10
MEMOS = {
    name: array("d", [math.nan]) * (3 << MEMO_BITS)
    for name in ("log", "log2", "log10", "exp", "tanh", "pow", "fmod")
}


# These functions have no body, because `builtins` emits their code.


def new_like(sequence: Any) -> Any:
    """Make an empty list or tuple, whichever `sequence` is, for `add_item` to fill."""


def shorten(items: Any, length: int) -> None:
    """Cut a list down to this length."""


def add_item(items: Any, item: Any) -> None:
    """Append an item to a list, or to a tuple that is being made."""


def is_float(number: Any) -> Any:
    """Say whether compiled code holds a number as a float."""


def float_bits(number: float) -> Any:
    """Give the 64 bits of a float as an integer."""


def new_dict(keys: Any, values: Any) -> Any:
    """Make a dict from a list of keys that all differ, and a list of their values."""


def new_set(keys: Any) -> Any:
    """Make a set from a list of keys that all differ."""


def position(mapping: Any, key: Any) -> Any:
    """Find where a key comes among a dict's keys, or -1 if it is not one."""


def value_at(mapping: Any, at: int) -> Any:
    """Read the value of the key at this `position`."""


def has_numpy_arrays() -> Any:
    """Say whether the code that has been translated so far uses a NumPy array."""


# These functions work on whole sequences.


def sum_of(items: Any, /, start: Any = 0) -> Any:
    total, error = start, 0.0
    for item in items:
        rounded = total + item
        if SUMS_ARE_COMPENSATED and is_float(rounded):  # CPython uses Neumaier's method too.
            larger, smaller = (total, item) if abs(total) >= abs(item) else (item, total)
            error += float(larger) - rounded + smaller
        total = rounded
    if SUMS_ARE_COMPENSATED and is_float(total) and error and is_finite(error):
        # Python makes this correction for its own floats but not for NumPy's, which look the same.
        if has_numpy_arrays() and total + error != total:
            raise Unsupported("`sum` rounds NumPy's floats differently: add them up in a loop")
        total += error
    return total


def product_of(items: Any, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def any_of(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_of(items: Any, /) -> bool:
    return not any(not item for item in items)


def extreme(wants_largest: bool, items: Any, *, key: Any = None, default: Any = MISSING) -> Any:
    best: Any = None
    for item in items:
        value = item if key is None else key(item)
        if best is None or (value > best[0] if wants_largest else value < best[0]):
            best = value, item
    if best is not None:
        return best[1]
    if default is MISSING:
        raise ValueError("min() or max() of no items")
    return default


def first_of(items: Any, default: Any = MISSING, /) -> Any:
    for item in items:
        return item
    if default is MISSING:
        raise StopIteration
    return default


def list_of(items: Any = (), /) -> Any:
    return [item for item in items]  # noqa: C416


def tuple_of(items: Any, /) -> Any:
    return extended(new_like(()), items)


def iterated(items: Any, /) -> Any:
    return (item for item in items)


def mapped(function: Any, items: Any, /) -> Any:
    return (function(item) for item in items)


def filtered(function: Any, items: Any, /) -> Any:
    return (item for item in items if (item if function is None else function(item)))


def sorted_list(items: Any, /, *, key: Any = None, reverse: bool = False) -> Any:
    result = list_of(items)
    sort(result, key=key, reverse=reverse)
    return result


def transposed(rows: Any) -> Any:
    """Do what `zip(*rows)` does."""
    width = min([len(row) for row in rows], default=0)
    return iter([tuple(row[at] for row in rows) for at in range(width)])


def neighbours(items: Any, /) -> Any:
    """Do what `itertools.pairwise` does."""
    listed = list_of(items)
    return ((listed[at - 1], listed[at]) for at in range(1, len(listed)))


def all_pairs(first: Any, second: Any = MISSING, /, *, repeat: int = 1) -> Any:
    """Do what `itertools.product` does, for pairs only."""
    if repeat != (2 if second is MISSING else 1):
        raise Unsupported("`product` is compiled only for pairs: use nested loops")
    ones = list_of(first)
    others = ones if second is MISSING else list_of(second)
    return ((one, other) for one in ones for other in others)


def item_getter(items: Any) -> Any:
    """Make `items.__getitem__` as a function, such as `max` takes for its key."""
    return lambda at: items[at]


def contains(items: Any, wanted: Any) -> bool:
    return any(item == wanted for item in items)


def order(one: Any, other: Any, is_ordered: bool) -> int:
    """Compare two sequences: negative if the first is less, 0 if equal, and otherwise positive."""
    for first, second in zip(one, other):  # noqa: B905
        if first != second:
            return -1 if is_ordered and first < second else 1
    return len(one) - len(other)


def sliced(items: Any, start: Any, stop: Any, step: Any) -> Any:
    step = 1 if step is None else step
    low, high = (0, len(items)) if step > 0 else (-1, len(items) - 1)
    first, last = (low, high) if step > 0 else (high, low)
    if start is not None:
        first = max(low, min(start + len(items) if start < 0 else start, high))
    if stop is not None:
        last = max(low, min(stop + len(items) if stop < 0 else stop, high))
    return extended(new_like(items), (items[at] for at in range(first, last, step)))


def joined(one: Any, other: Any) -> Any:
    return extended(extended(new_like(one), one), other)


def repeated(items: Any, times: int) -> Any:
    return extended(new_like(items), (item for _ in range(times) for item in items))


def extended(result: Any, items: Any) -> Any:
    for item in items:
        add_item(result, item)
    return result


# These functions are the methods of lists.


def extend(items: Any, more: Any, /) -> None:
    extended(items, list_of(more))  # The copy is needed if both are the same list.


def index(items: Any, wanted: Any, /) -> int:
    for at, item in enumerate(items):
        if item == wanted:
            return at
    raise ValueError("the item is not in the list")


def count(items: Any, wanted: Any, /) -> int:
    return sum(item == wanted for item in items)


def copy(items: Any, /) -> Any:
    return list_of(items)


def clear(items: Any, /) -> None:
    shorten(items, 0)


def pop(items: Any, at: int = -1, /) -> Any:
    item = items[at]
    for later in range(at % len(items) + 1, len(items)):
        items[later - 1] = items[later]
    shorten(items, len(items) - 1)
    return item


def remove(items: Any, wanted: Any, /) -> None:
    pop(items, index(items, wanted))


def insert(items: Any, at: int, item: Any, /) -> None:
    at = max(0, min(at + len(items) if at < 0 else at, len(items)))
    items.append(item)
    for later in range(len(items) - 1, at, -1):
        items[later] = items[later - 1]
    items[at] = item


def reverse(items: Any, /) -> None:
    for at in range(len(items) // 2):
        items[at], items[-1 - at] = items[-1 - at], items[at]


def sort(items: Any, /, *, key: Any = None, reverse: bool = False) -> None:
    """Sort by insertion, which is stable, and quick for short lists."""
    shorten(items, len(items))  # This counts as a change, so the list is held in memory.
    keys = [item if key is None else key(item) for item in items]
    for end in range(1, len(items)):
        item, value = items[end], keys[end]
        at = end
        for before in range(end - 1, -1, -1):
            if not (keys[before] < value if reverse else value < keys[before]):
                break
            items[at], keys[at] = items[before], keys[before]
            at = before
        items[at], keys[at] = item, value


METHODS = {
    method.__name__: method
    for method in (extend, index, count, copy, clear, pop, remove, insert, reverse, sort)
}


# These functions make and read dicts and sets: see `lookups`.


def dict_of(pairs: Any) -> Any:
    keys: Any = []
    values: Any = []
    for key, value in pairs:
        if key not in keys:
            keys.append(key)
            values.append(value)
        else:
            values[keys.index(key)] = value
    return new_dict(keys, values)


def set_of(items: Any) -> Any:
    keys: Any = []
    for item in items:
        if item not in keys:
            keys.append(item)
    return new_set(keys)


def value_for(mapping: Any, key: Any) -> Any:
    at = position(mapping, key)
    if at < 0:
        raise KeyError("the key is not in the dict")
    return value_at(mapping, at)


def get(mapping: Any, key: Any, default: Any = None, /) -> Any:
    at = position(mapping, key)
    return default if at < 0 else value_at(mapping, at)


def value_getter(mapping: Any) -> Any:
    """Make `mapping.get` as a function, such as `max` takes for its key."""
    return lambda key, default=None: get(mapping, key, default)


def pairs_of(mapping: Any, /) -> Any:
    return zip(mapping, mapping.values())  # noqa: B905


def searched_position(keys: Any, wanted: Any) -> int:
    for at, key in enumerate(keys):
        if key == wanted:
            return at
    return -1


def hash_of(key: int) -> int:
    """Mix a key into 31 bits. The top bits of a product with an odd number depend on all of it."""
    key = int(key)
    return (key ^ key >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D >> 32 & 0x7FFFFFFF


def hashed_position(keys: Any, slots: Any, wanted: int) -> int:
    """Search a hash table, which has the index of each key at or after the slot of its hash."""
    first = hash_of(wanted)
    for step in range(len(slots)):
        at: int = slots[(first + step) % len(slots)]
        if at < 0 or keys[at] == wanted:
            return at
    return -1


# These functions work on numbers.


def integer_power(base: int, exponent: int) -> int:
    """Raise an integer to a power that is not negative, by repeated squaring."""
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def is_nan(number: float, /) -> bool:
    return float(number) != float(number)


def is_infinite(number: float, /) -> bool:
    return abs(float(number)) == math.inf


def is_finite(number: float, /) -> bool:
    return abs(float(number)) < math.inf


def float_size(number: float, /) -> float:
    return abs(float(number))


def remembered(host: Any, memo: Any, first: float, second: float = 1.0) -> Any:
    """Call a function of the host's `math`, unless `memo` has its result.

    A result that is not finite is left to the interpreter, which knows what to raise.
    """
    # The top bits of a product with a large odd number depend on every bit of the other factor.
    mixed = (
        float_bits(first) ^ float_bits(first) >> 32 ^ float_bits(second) * 31
    ) * 0x2545F4914F6CDD1D
    at = 3 * (mixed >> 64 - MEMO_BITS & (1 << MEMO_BITS) - 1)
    if float_bits(memo[at]) != float_bits(first) or memo[at + 1] != second:
        result = host(first, second)
        if not is_finite(result):
            raise Unsupported("a power or a function of `math` had no finite result")
        memo[at], memo[at + 1], memo[at + 2] = first, second, result
    return memo[at + 2]


def float_divmod(left: float, right: float) -> tuple[float, float]:
    """Give `//` and `%` of floats. As in Python, the remainder takes the divisor's sign."""
    if right == 0:
        raise ZeroDivisionError("division by zero")
    rest = math.fmod(left, right)
    quotient = (left - rest) / right
    if not rest:
        rest = 0.0 if right > 0 else -0.0
    elif (right < 0) != (rest < 0):
        rest, quotient = rest + right, quotient - 1
    return float(round(quotient)) if quotient else 0.0 * (left / right), rest
