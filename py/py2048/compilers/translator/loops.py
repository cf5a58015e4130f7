"""Loops over values. The caller's `visit` emits the code for one item."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Any

from py2048.compilers.translator import integers, library, lists, lookups
from py2048.compilers.translator.arithmetic import (
    ONE,
    ZERO,
    bitwise,
    choose,
    compare,
    monotonic,
    negation,
    plain,
)
from py2048.compilers.translator.emitter import Emitter
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.scope import Scope
from py2048.compilers.translator.values import (
    HIGHEST,
    LOWEST,
    REFUSED,
    Items,
    Local,
    Number,
    Static,
    Value,
    anything,
    constant,
    describe,
    integer,
    is_flags,
    list_kind,
    shape,
)

MAX_COUNT = 1 << 61  # No loop goes round this often.
MAX_UNROLLED = 4
UNROLLING_BUDGET = 30_000  # No more loops are unrolled in a function that has this many bytes.

Visit = Callable[[Value], object]
# A loop is given the scope, the variables that `visit` can change, and `visit`.
Loop = Callable[[Scope, Set[str], Visit], None]


@dataclass
class Range(Local):
    DESCRIPTION = "range"
    start: Number
    stop: Number
    step: Number


class Generator(Local):
    """What a generator expression, `zip` and the like give. It is emitted where it is used."""

    DESCRIPTION = "generator"

    def __init__(self, out: Emitter, loop: Loop) -> None:
        self._loop: Loop | None = loop
        self._loop_depth = out.loop_depth

    def run(self, scope: Scope, changed: Set[str], visit: Visit) -> None:
        loop, self._loop = self._loop, None
        if loop is None or scope.out.loop_depth != self._loop_depth:
            raise Unsupported("a generator can be looped over only once: make a list of it")
        loop(scope, changed, visit)


def iterate(scope: Scope, items: Value, changed: Set[str], visit: Visit) -> None:
    """Call `visit` once in a loop, or once for each item. `items` must be a snapshot."""
    items = _spelled_out(scope, items)
    thing = items.thing if isinstance(items, Static) else None
    if isinstance(thing, Generator):
        thing.run(scope, changed, visit)
    elif isinstance(thing, Range) and thing.step.constant:
        _count(scope, changed, visit, thing.start, thing.stop, thing.step)
    elif isinstance(items, Items) and _unrolls(scope, items):
        for item in items.items:
            if scope.reachable:
                visit(item)
    elif isinstance(items, Number) and is_flags(items.kind):
        _each_flag(scope, items, changed, visit)
    elif kind := list_kind(items):
        kind.is_relied_on = True
        if kind.item is not None:
            _each_in_list(scope, items, changed, visit)
    elif isinstance(thing, Range) or lists.is_sequence(items):
        count = scope.out.copy(length(scope, items))
        _count(scope, changed, lambda index: visit(item_at(scope, items, index)), ZERO, count)
    else:
        try:
            raise Unsupported(f"a loop over {describe(items)} cannot be compiled: use a list")
        except Unsupported as refusal:
            scope.refuse(refusal)
        _count(scope, changed, lambda _: visit(REFUSED), ZERO, anything(int, ZERO.code))


def _spelled_out(scope: Scope, items: Value) -> Value:
    """Turn a class of flags, a constant range, a dict or a set into what a loop goes through."""
    thing = items.thing if isinstance(items, Static) else None
    if is_flags(thing):
        return Items(tuple(map(scope.program.memory.lift, thing or ())))
    if isinstance(thing, range):
        return make_range(scope, *map(constant, (thing.start, thing.stop, thing.step)))
    return lookups.in_order(scope, items)


def _unrolls(scope: Scope, group: Items) -> bool:
    """Say whether to repeat a loop's body for each item: if they are few, or differ in kind."""
    if len(group.items) <= MAX_UNROLLED and len(scope.out.code) < UNROLLING_BUDGET:
        return True
    if all(isinstance(item, Items) for item in group.items) and len(group.items) > MAX_UNROLLED:
        return len(set(map(shape, group.items))) > 1
    kinds = {getattr(item, "kind", None) for item in group.items}
    return len(kinds) != 1 or None in kinds


def _each_flag(scope: Scope, flags: Number, changed: Set[str], visit: Visit) -> None:
    members: Any = flags.kind

    def visit_if_set(member: Value) -> None:
        with scope.block() as absent:
            scope.jump(absent, negation(bitwise("&", flags, integer(member))))
            if scope.reachable:
                visit(member)

    iterate(scope, Static(members), changed, visit_if_set)


def _each_in_list(scope: Scope, items: Value, changed: Set[str], visit: Visit) -> None:
    """Loop over a list in memory. As in Python, the loop sees items that are added meanwhile."""
    slot = scope.out.new_local(ZERO.type)
    index = Number(scope.out.set_local(slot, ZERO).code)

    def once() -> None:
        scope.jump(exhausted, compare(">=", index, lists.length(scope, items)))
        visit(lists.read(scope, items, index, is_in_range=True))
        scope.out.set_local(slot, monotonic("+", index, ONE))

    with scope.block() as exhausted:
        scope.repeat(changed, once)


def _count(
    scope: Scope, changed: Set[str], visit: Visit, start: Number, stop: Number, step: Number = ONE
) -> None:
    """Emit a loop over a range with a constant step."""
    out, stride = scope.out, step.constant or 1
    rising = stride > 0
    low, high = (start.low, stop.high - 1) if rising else (stop.low + 1, start.high)
    slot = out.new_local(start.type)
    first = out.set_local(slot, start)
    counter, finished = Number(first.code), ">=" if rising else "<="
    current = Number(counter.code, int, low, high)
    last_safe = constant((HIGHEST if rising else LOWEST) - stride)

    def once() -> None:
        visit(current)
        scope.jump(exhausted, compare(">" if rising else "<", current, last_safe))
        out.set_local(slot, monotonic("+", counter, step))
        scope.jump(exhausted, compare(finished, counter, stop))

    with scope.block() as exhausted:
        scope.jump(exhausted, compare(finished, first, stop))
        if scope.reachable:
            scope.repeat(changed, once)


def length(scope: Scope, items: Value) -> Number:
    items = _spelled_out(scope, lookups.in_any_order(scope, items))
    if not (isinstance(items, Static) and isinstance(span := items.thing, Range)):
        return lists.length(scope, items)
    start, stop = (_moderate(scope, each) for each in (span.start, span.stop))
    below = integers.operate(scope, "//", monotonic("-", start, stop), span.step)
    count = scope.out.pin(monotonic("-", ZERO, below))
    return choose(compare(">", count, ZERO), count, ZERO)


def _moderate(scope: Scope, value: Value) -> Number:
    """Pass on an integer that leaves room for counting on, and stop the run at any other."""
    return integers.within(scope.out, plain(integer(value)), -MAX_COUNT, MAX_COUNT)


def item_at(scope: Scope, items: Value, index: Value) -> Value:
    """Read the item at an index that is known to be in range."""
    if isinstance(items, Static) and isinstance(span := items.thing, Range):
        return scope.out.copy(monotonic("+", span.start, monotonic("*", integer(index), span.step)))
    return lists.read(scope, items, index)


def _indexable(scope: Scope, items: Value, position: int) -> Value:
    """Turn an argument of `zip` into something whose items can be read by their index."""
    items = _spelled_out(scope, scope.snapshot(items))
    if lists.is_sequence(items) or isinstance(getattr(items, "thing", None), Range):
        return items
    node, scope.node = scope.node, (scope.node, position)  # Each argument gets a list of its own.
    listed = scope.call(library.list_of, items)
    scope.node = node
    return listed


def make_range(scope: Scope, *bounds: Value) -> Value:
    numbers = [scope.out.keep(integers.signed(scope.out, plain(integer(each)))) for each in bounds]
    start, stop = (ZERO, numbers[0]) if len(numbers) == 1 else numbers[:2]
    step = numbers[2] if len(numbers) == 3 else ONE
    scope.out.fail_if(compare("==", step, ZERO), ValueError, "range() arg 3 must not be zero")
    return Static(Range(start, stop, step))


def _counted(items: Value, start: Number, pair: Callable[[Scope, Number, Value], Value]) -> Loop:
    """Make a loop over `pair(scope, number, item)`, with the items numbered from `start`."""

    def loop(scope: Scope, changed: Set[str], visit: Visit) -> None:
        counter = scope.hidden_name()
        scope.assign(counter, start)

        def visit_numbered(item: Value) -> None:
            index = scope.out.keep(integer(scope.read(counter)))
            index = index._replace(high=min(index.high, 2 * MAX_COUNT))
            scope.assign(counter, monotonic("+", index, ONE))
            paired = pair(scope, index, item)
            if scope.reachable:
                visit(paired)

        iterate(scope, items, changed | {counter}, visit_numbered)

    return loop


def make_enumerate(scope: Scope, iterable: Value, start: Value = ZERO) -> Value:
    first, items = scope.out.keep(_moderate(scope, start)), scope.snapshot(iterable)
    loop = _counted(items, first, lambda _, index, item: Items((index, item)))
    return Static(Generator(scope.out, loop))


def make_zip(scope: Scope, first: Value, *others: Value, strict: Value = ZERO) -> Value:
    is_strict = integer(strict).constant != 0
    leader = _indexable(scope, first, 0) if is_strict else scope.snapshot(first)
    followers = [_indexable(scope, each, at) for at, each in enumerate(others, 1)]
    for each in followers if is_strict else ():
        uneven = compare("!=", length(scope, leader), length(scope, each))
        scope.out.fail_if(bitwise("&", uneven, integer(strict)), Unsupported, "`zip` is uneven")

    def loop(scope: Scope, changed: Set[str], visit: Visit) -> None:
        def row(scope: Scope, index: Number, item: Value) -> Value:
            for each in followers:
                scope.jump(exhausted, compare(">=", index, length(scope, each)))
            rest = [item_at(scope, each, index) for each in followers if scope.reachable]
            return Items((item, *rest))

        with scope.block() as exhausted:
            _counted(leader, ZERO, row)(scope, changed, visit)

    return Static(Generator(scope.out, loop))


def make_reversed(scope: Scope, sequence: Value) -> Value:
    items = _spelled_out(scope, scope.snapshot(sequence))
    if isinstance(items, Items):
        backward = Items(items.items[::-1])
        return Static(Generator(scope.out, lambda user, *rest: iterate(user, backward, *rest)))
    last = scope.out.copy(monotonic("-", length(scope, items), ONE))

    def loop(scope: Scope, changed: Set[str], visit: Visit) -> None:
        end = constant(-1)
        _count(scope, changed, lambda index: visit(item_at(scope, items, index)), last, end, end)

    return Static(Generator(scope.out, loop))
