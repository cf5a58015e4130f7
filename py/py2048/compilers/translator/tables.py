"""Constants and tables: laying them out in memory, and reading and writing their items."""

import array
import functools
from collections.abc import Collection
from typing import Any

from py2048.compilers.calling import TABLES_ADDRESS
from py2048.compilers.translator import binary as op
from py2048.compilers.translator.arithmetic import (
    ZERO,
    bitwise,
    choose,
    compare,
    monotonic,
    outside,
    to_float,
)
from py2048.compilers.translator.conversions import select
from py2048.compilers.translator.emitter import Emitter, truth
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.values import (
    FOR_CHANGING,
    LOWEST,
    MAX_LENGTH,
    NUMPY_NUMBER,
    IntOrFlags,
    Items,
    Kind,
    Number,
    Static,
    Table,
    Value,
    anything,
    boolean,
    constant,
    describe,
    integer,
    is_flags,
    is_named_tuple,
    is_numeric,
    move_to_memory,
    number,
    real,
)

MAX_GROUP = 16  # A longer constant tuple becomes a table, if its items are of one kind.
HEAP_SIZE = 1 << 25  # The lists that are alive at one time have this many bytes.
MAX_MEMORY = 1 << 30
_SIZES = dict(zip("bBhHiIqQfd", (1, 1, 2, 2, 4, 4, 8, 8, 4, 8), strict=True))


class Memory:
    """The tables of a module, each with its address."""

    def __init__(self, writable: Collection[Any] | None) -> None:
        self._writable = None if writable is None else set(map(id, writable))
        self.size = TABLES_ADDRESS
        self.has_numpy_arrays = False
        self.contents: list[tuple[int, Any]] = []
        self.regions = {0: True}  # This maps the address of each region to whether it is writable.
        # These two remember what was made for an object, by its id. Each entry holds the object
        # too, so that no other can get that id.
        self.lookups: dict[int, tuple[object, Any]] = {}
        self._references: dict[int, tuple[object, Number | None]] = {}

    @functools.cached_property
    def heap(self) -> int:
        """The address of the room for lists, which only a module that has some is given."""
        return self._reserve(HEAP_SIZE, is_writable=True)

    def lift(self, thing: Any) -> Value:
        """Turn a Python object into a value."""
        kind = type(thing)
        if kind in (int, bool):
            return constant(thing)
        if is_flags(kind) and LOWEST <= thing < 1 << 64:
            return constant(thing, kind if 0 <= thing <= anything(kind).high else IntOrFlags)
        if kind is float:
            return real(thing)
        if kind in (tuple, list):
            table = self.table(thing) if len(thing) > MAX_GROUP else None
            return table or Items(tuple(map(self.lift, thing)), thing, kind is list)
        if is_named_tuple(kind):
            return Items(tuple(map(self.lift, thing)), fields=thing._fields)
        return self.table(thing) or Static(thing)

    def table(self, thing: Any) -> Number | None:
        """Put an object's items in a table and refer to it, or give None if no table fits them."""
        if id(thing) not in self._references:
            reference = None
            if type(thing) in (tuple, list):
                reference = self._place_items(thing)
            elif type(thing) in (array.array, bytes, bytearray, memoryview):
                reference = self._place_buffer(thing)
            elif _is_plain_ndarray(thing):
                self.has_numpy_arrays = True
                place = self._place_buffer if thing.ndim == 1 else self._place_items
                reference = place(thing)
            self._references[id(thing)] = thing, reference
        return self._references[id(thing)][1]

    def _place_items(self, items: Any) -> Number | None:
        origin, items = type(items).__name__, list(items)
        types = set(map(type, items))
        if types == {float}:
            return self._place(array.array("d", items), Table("d", float, None, origin))
        # Long lists of plain integers need this quick path.
        if types == {int}:
            return self._place_integers(items, int, origin)
        lifted = [self.table(item) or self.lift(item) for item in items]
        known = [each for each in lifted if isinstance(each, Number) and each.constant is not None]
        if len(known) < len(items) or len({each.kind for each in known}) != 1:
            return None
        table = self._place_integers([each.constant or 0 for each in known], known[0].kind, origin)
        ends = [end for each in known for end in each.contents or ()]
        if table and len(ends) == 2 * len(known):
            return table._replace(contents=(min(ends), max(ends)))
        return table

    def _place_integers(self, items: list[int], kind: Kind, origin: str) -> Number | None:
        any_item = Number(b"", int, min(items), max(items))
        if not any_item.is_exact:
            return None
        typecode = "q" if any_item.is_signed else "Q"
        reference = self._place(array.array(typecode, items), Table(typecode, kind, None, origin))
        return reference._replace(contents=(any_item.low, any_item.high) if kind is int else None)

    def _place_buffer(self, thing: Any) -> Number | None:
        view = memoryview(thing)
        typecode = view.format
        if typecode in "lL":
            signed = "i" if view.itemsize == 4 else "q"
            typecode = signed.upper() if typecode == "L" else signed
        if typecode not in _SIZES or view.ndim != 1 or not view.contiguous:
            return None
        owner = thing.obj if isinstance(thing, memoryview) else thing
        for _, other in self.contents:
            if owner is (other.obj if isinstance(other, memoryview) else other):
                raise Unsupported("two tables are views of the same memory")
        item: Kind = float if typecode in "fd" else int
        misfit = OverflowError if isinstance(thing, array.array) else ValueError
        frozen = view.readonly or not (self._writable is None or id(thing) in self._writable)
        origin = "ndarray" if _is_plain_ndarray(thing) else ""
        return self._place(thing, Table(typecode, item, None if frozen else misfit, origin))

    def allow_writes(self, table: Any) -> None:
        if self._writable is not None:
            self._writable.add(id(table))

    def _place(self, content: Any, kind: Table) -> Number:
        address = self._reserve(memoryview(content).nbytes, kind.misfit is not None)
        self.contents.append((address, content))
        reference = constant(address << 32 | len(content), kind)
        return reference._replace(low=len(content), high=len(content))

    def _reserve(self, size: int, is_writable: bool) -> int:
        address = self.size
        self.size += max(size, 1) + 63 & ~63
        if self.size > MAX_MEMORY:
            raise Unsupported("the tables take more than 1 GiB")
        self.regions[address] = is_writable
        return address


def _is_plain_ndarray(thing: Any) -> bool:
    """Say whether this is a NumPy array whose items behave like our integers or floats."""
    return type(thing).__name__ == "ndarray" and thing.ndim and thing.dtype in ("int64", "float64")


def length(table: Number | Items) -> Number:
    if isinstance(table, Items):
        return constant(len(table.items))
    if table.low == table.high:
        return constant(table.low)
    return bitwise("&", Number(table.code), constant(MAX_LENGTH))


def _item_range(typecode: str) -> tuple[int, int]:
    count = 1 << 8 * _SIZES[typecode]
    return (0, count - 1) if typecode.isupper() else (-count // 2, count // 2 - 1)


def checked_index(out: Emitter, index: Value, count: Number) -> Number:
    index = integer(index)
    if index.low >= 0 and index.high < count.low:
        return index
    slot = out.new_local(op.I64)
    checked = Number(out.set_local(slot, index).code)
    # Seen as unsigned, a negative index is past the end too, so the usual case takes one test.
    past_end = boolean(checked.code + count.code + op.COMPARE_UNSIGNED[">="])
    if index.low >= 0:
        out.fail_if(past_end, IndexError, "index out of range")
    else:
        out.code += truth(past_end) + op.IF
        out.set_local(
            slot, choose(compare("<", checked, ZERO), monotonic("+", checked, count), checked)
        )
        out.fail_if(past_end, IndexError, "index out of range")
        out.code += op.END
    return checked


def _locate(out: Emitter, table: Value, index: Value) -> tuple[Table, bytes, int]:
    """Give a table's kind, and an item's address as code and a constant offset."""
    if not (isinstance(table, Number) and isinstance(table.kind, Table)):
        raise Unsupported(f"{describe(table)} cannot be indexed in compiled code: use a list")
    kind = table.kind
    table = out.pin(table)
    index = checked_index(out, index, length(table))
    size = _SIZES[kind.typecode]
    # `t[i + 1]` and `t[i + 2]` share an address. An offset, if there is one, lies in its table.
    code, skipped = (table.constant is not None and index.parts) or (index.code, 0)
    if table.constant is None:
        start = monotonic(">>", Number(table.code), constant(32))
        address = monotonic("+", start, monotonic("*", Number(code), constant(size)))
        return kind, address.code + op.TO_I32, 0
    scaling = op.I32_CONST + op.signed(size.bit_length() - 1) + op.I32_SHIFT_LEFT
    return kind, code + op.TO_I32 + scaling, skipped * size + (table.constant >> 32)


def read(out: Emitter, memory: Memory, container: Value, index: Value) -> Value:
    """Translate `container[index]` for a table, or a sequence that is held item by item."""
    if isinstance(container, Items):
        known, count = integer(index).constant, len(container.items)
        if known is not None and -count <= known < count:
            return container.items[known]
        is_flat = not any(isinstance(item, Items) and item.sites for item in container.items)
        table = memory.table(container.source) if is_flat else None
        if table is None:
            return _select_item(out, container.items, index)
        container = table
    kind, address, offset = _locate(out, container, index)
    contents = getattr(container, "contents", None)
    item = anything(kind.item, address + op.access(op.LOAD[kind.typecode], offset))
    if kind.typecode == "f":
        item = Number(item.code + op.FROM_SINGLE, float)
    elif kind.item is int:
        item = Number(item.code, int, *(contents or _item_range(kind.typecode)))
    elif isinstance(kind.item, Table):
        item = item._replace(contents=contents)
    if kind.origin == "ndarray" and is_numeric(item):
        item = item._replace(numpy=NUMPY_NUMBER)
    return out.copy(item)


def _select_item(out: Emitter, choices: tuple[Value, ...], index: Value) -> Value:
    index = out.pin(checked_index(out, index, constant(len(choices))))
    chosen = choices[0] if choices else ZERO
    for at, item in enumerate(choices[1:], 1):
        chosen = select(out, compare("==", index, constant(at)), item, chosen)
    return chosen


def write(out: Emitter, table: Value, index: Value, value: Value) -> None:
    """Translate `table[index] = value`."""
    if isinstance(table, Items):
        move_to_memory(table)
    if isinstance(table, Static) and describe(table) == "a dict":
        raise Unsupported(f"changing a dict cannot be compiled: {FOR_CHANGING}")
    if not (isinstance(table, Number) and isinstance(table.kind, Table) and table.kind.misfit):
        raise Unsupported(
            f"{describe(table)} is a constant in compiled code: keep what changes in `scratch`"
        )
    error = table.kind.misfit
    kind, address, offset = _locate(out, table, index)
    if kind.item is float:
        code = to_float(number(value)).code + (op.TO_SINGLE if kind.typecode == "f" else b"")
    else:
        item = out.pin(integer(value))
        misfit = outside(item, *_item_range(kind.typecode))
        out.fail_if(misfit, error, f"value does not fit an array of {kind.typecode!r}")
        code = item.code
    out.code += address + code + op.access(op.STORE[kind.typecode], offset)
