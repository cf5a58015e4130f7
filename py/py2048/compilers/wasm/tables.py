"""Constants and tables: laying them out in memory, and reading and writing their items."""

import array
from collections.abc import Collection
from typing import Any

from py2048.compilers.wasm import binary as op
from py2048.compilers.wasm.arithmetic import (
    ZERO,
    bitwise,
    choose,
    compare,
    monotonic,
    outside,
    to_float,
)
from py2048.compilers.wasm.emitter import TABLES_ADDRESS, Emitter, truth
from py2048.compilers.wasm.errors import Unsupported
from py2048.compilers.wasm.values import (
    LONGEST_TABLE,
    LOWEST,
    Group,
    IntOrFlags,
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
    join,
    number,
    real,
)

LONGEST_GROUP = 16  # a longer constant tuple becomes a table, if its items are of one kind
LONGEST_UNPACKED = 64
MOST_MEMORY = 1 << 30
_SIZES = dict(zip("bBhHiIqQfd", (1, 1, 2, 2, 4, 4, 8, 8, 4, 8), strict=True))


class Memory:
    """The tables of a module, each with its address."""

    def __init__(self, writable: Collection[Any] | None) -> None:
        self._writable = None if writable is None else set(map(id, writable))
        self.size = TABLES_ADDRESS
        self.contents: list[tuple[int, Any]] = []
        self._references: dict[int, tuple[object, Number | None]] = {}  # by id, kept alive

    def lift(self, thing: Any) -> Value:
        """A Python object as a value."""
        kind = type(thing)
        if kind in (int, bool):
            if not LOWEST <= thing < 1 << 64:
                raise Unsupported("a constant does not fit in 64 bits")
            return constant(thing)
        if is_flags(kind) and LOWEST <= thing < 1 << 64:
            return constant(thing, kind if 0 <= thing <= anything(kind).high else IntOrFlags)
        if kind is float:
            return real(thing)
        if kind in (tuple, list):
            table = self.table(thing) if len(thing) > LONGEST_GROUP else None
            return table or Group(tuple(map(self.lift, thing)), thing)
        return self.table(thing) or Static(thing)

    def table(self, thing: Any) -> Number | None:
        """A reference to the table that holds this object's items, if one can."""
        if id(thing) not in self._references:
            reference = None
            if type(thing) in (tuple, list):
                reference = self._place_items(thing)
            elif type(thing) in (array.array, bytes, bytearray, memoryview):
                reference = self._place_buffer(thing)
            self._references[id(thing)] = thing, reference
        return self._references[id(thing)][1]

    def _place_items(self, items: Any) -> Number | None:
        types = set(map(type, items))
        if types == {float}:
            return self._place(array.array("d", items), Table("d", float))
        if types == {int} and min(items) >= LOWEST and max(items) < -LOWEST:  # long ones, quickly
            return self._place(array.array("q", items), Table("q", int))
        lifted = [self.table(item) or self.lift(item) for item in items]
        known = [each for each in lifted if isinstance(each, Number) and each.constant is not None]
        if len(known) < len(items) or len({each.kind for each in known}) != 1:
            return None
        words = array.array("q", [each.constant or 0 for each in known])
        return self._place(words, Table("q", known[0].kind))

    def _place_buffer(self, thing: Any) -> Number | None:
        view = memoryview(thing)
        typecode = view.format
        if typecode in "lL":
            typecode = ("iI" if view.itemsize == 4 else "qQ")[typecode == "L"]
        if typecode not in _SIZES or view.ndim != 1 or not view.contiguous:
            return None
        owner = thing.obj if isinstance(thing, memoryview) else thing
        for _, other in self.contents:
            if owner is (other.obj if isinstance(other, memoryview) else other):
                raise Unsupported("two tables are views of the same memory")
        item: Kind = float if typecode in "fd" else int
        misfit = OverflowError if isinstance(thing, array.array) else ValueError
        frozen = view.readonly or not (self._writable is None or id(thing) in self._writable)
        return self._place(thing, Table(typecode, item, None if frozen else misfit))

    def _place(self, content: Any, kind: Table) -> Number:
        address = self.size
        self.size += memoryview(content).nbytes + 63 & ~63
        if self.size > MOST_MEMORY:
            raise Unsupported("the tables take more than 1 GiB")
        self.contents.append((address, content))
        reference = constant(address << 32 | len(content), kind)
        return reference._replace(low=len(content), high=len(content))


def is_table(value: Value) -> bool:
    return isinstance(value, Number) and isinstance(value.kind, Table)


def length(table: Number | Group) -> Number:
    if isinstance(table, Group):
        return constant(len(table.items))
    if table.low == table.high:
        return constant(table.low)
    return bitwise("&", Number(table.code), constant(LONGEST_TABLE))


def _item_range(typecode: str) -> tuple[int, int]:
    count = 1 << 8 * _SIZES[typecode]
    return (0, count - 1) if typecode.isupper() else (-count // 2, count // 2 - 1)


def _checked_index(out: Emitter, index: Value, count: Number) -> Number:
    index = integer(index)
    if index.low >= 0 and index.high < count.low:
        return index
    slot = out.new_local(op.I64)
    checked = Number(out.set_local(slot, index).code)
    # Seen as unsigned, a negative index is past the end too, so the usual case takes one test.
    past_end = boolean(checked.code + count.code + op.AT_LEAST_UNSIGNED)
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
    """The table's kind, and the item's address as code and a constant offset."""
    if not (isinstance(table, Number) and isinstance(table.kind, Table)):
        raise Unsupported(f"{describe(table)} cannot be indexed like this in compiled code")
    kind = table.kind
    table = out.pin(table)
    index = _checked_index(out, index, length(table))
    size = _SIZES[kind.typecode]
    code, skipped = index.parts or (index.code, 0)  # so `t[i + 1]` and `t[i + 2]` share an address
    address, offset = monotonic("*", Number(code), constant(size)), skipped * size
    if table.constant is None:
        address = monotonic("+", address, monotonic(">>", Number(table.code), constant(32)))
    return kind, address.code + op.TO_I32, offset + ((table.constant or 0) >> 32)


def read(out: Emitter, memory: Memory, container: Value, index: Value) -> Value:
    """`container[index]`."""
    if isinstance(container, Group):
        known, count = integer(index).constant, len(container.items)
        if known is not None and -count <= known < count:
            return container.items[known]
        table = memory.table(container.source)
        if table is None:
            return _select_item(out, container.items, index)
        container = table
    kind, address, offset = _locate(out, container, index)
    item = anything(kind.item, address + op.access(op.LOAD[kind.typecode], offset))
    if kind.typecode == "f":
        item = Number(item.code + op.FROM_SINGLE, float)
    elif _SIZES[kind.typecode] < 8:
        item = Number(item.code, int, *_item_range(kind.typecode))
    return out.copy(item)


def items(out: Emitter, memory: Memory, container: Value) -> tuple[Value, ...]:
    """Every item of a tuple, or of a short table."""
    if isinstance(container, Group):
        return container.items
    if not isinstance(container, Number) or not is_table(container):
        raise Unsupported(f"{describe(container)} cannot be unpacked in compiled code")
    if not container.low == container.high <= LONGEST_UNPACKED:
        raise Unsupported(f"this needs a tuple of a fixed length, {LONGEST_UNPACKED} at most")
    return tuple(read(out, memory, container, constant(at)) for at in range(container.low))


def _select_item(out: Emitter, choices: tuple[Value, ...], index: Value) -> Value:
    index = out.pin(_checked_index(out, index, constant(len(choices))))
    chosen = choices[0] if choices else ZERO
    for at, item in enumerate(choices[1:], 1):
        chosen = select(compare("==", index, constant(at)), item, chosen)
    return chosen


def select(condition: Number, one: Value, other: Value) -> Value:
    """`choose`, for values of any sort."""
    either = join(one, other)
    if isinstance(one, Group) and isinstance(other, Group):
        pairs = zip(one.items, other.items, strict=True)
        return Group(tuple(select(condition, *pair) for pair in pairs))
    if isinstance(one, Number) and isinstance(other, Number):
        return choose(condition, one, other)
    return either


def write(out: Emitter, table: Value, index: Value, value: Value) -> None:
    """`table[index] = value`."""
    if not (isinstance(table, Number) and isinstance(table.kind, Table) and table.kind.misfit):
        raise Unsupported("this list, tuple or table is a constant in compiled code")
    error = table.kind.misfit
    kind, address, offset = _locate(out, table, index)
    if kind.item is float:
        code = to_float(number(value)).code + (op.TO_SINGLE if kind.typecode == "f" else b"")
    elif _SIZES[kind.typecode] == 8:
        code = integer(value).code
    else:
        item = out.pin(integer(value))
        misfit = outside(item, *_item_range(kind.typecode))
        out.fail_if(misfit, error, f"value does not fit an array of {kind.typecode!r}")
        code = item.code
    out.code += address + code + op.access(op.STORE[kind.typecode], offset)
