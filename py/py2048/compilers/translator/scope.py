"""The variables of one call, and what is known of them along each path through it."""

import builtins
from collections.abc import Callable, Hashable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any, NamedTuple, Protocol

from py2048.compilers.translator import binary as op
from py2048.compilers.translator.arithmetic import compare
from py2048.compilers.translator.conversions import checked, converted
from py2048.compilers.translator.emitter import Emitter, local_get, local_set, truth
from py2048.compilers.translator.errors import UNEXPLAINED, AlreadyRefused, Unsupported
from py2048.compilers.translator.findings import Findings
from py2048.compilers.translator.overflow import Operation
from py2048.compilers.translator.tables import Memory
from py2048.compilers.translator.values import (
    IS_UNSET,
    REFUSED,
    UNSET,
    Items,
    Maybe,
    Number,
    Value,
    as_maybe,
    constant,
    join,
    map_numbers,
    numbers_in,
    shape,
    vague,
)

# A variable whose paths disagree holds the refusal, in case it is ever read.
Variables = dict[str, Value | Unsupported]


class Linker(Protocol):
    """What the code of one function needs from the whole program."""

    memory: Memory
    findings: Findings
    obstacles: list[Unsupported]
    allocations: int  # This counts the translated places that take room for a list.

    def replacement(self, function: Any) -> Any: ...

    def can_call(self, function: Any) -> bool: ...

    def call(
        self, caller: "Scope", function: Any, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value: ...


class Names(NamedTuple):
    """What names mean at a point in the source. A comprehension adds to those of its function."""

    function: FunctionType  # This is the outermost function, whose globals and closure are seen.
    variables: "dict[str, tuple[Scope, str]]"  # This maps a name to its scope, and its key there.
    # Within `library`, this is the call that led here, so that each call has its own lists.
    origin: Hashable = None


class Arrival(NamedTuple):
    """A jump: where in the code it is, and the variables as it leaves them."""

    position: int
    variables: Variables


@dataclass
class Label:
    """The end of a block."""

    depth: int
    arrivals: list[Arrival] = field(default_factory=list)


class Scope:
    def __init__(self, program: Linker, out: Emitter, outer: Names, own: Set[str]) -> None:
        self.program = program
        self.out = out
        self.names = outer._replace(variables=outer.variables | {n: (self, n) for n in own})
        self.node: Hashable = None  # This is the node of the syntax tree that is being translated.
        self.variables: Variables = {}
        self.named: set[str] = set()  # These variables can change within an expression, by `:=`.
        self.reachable = True
        self.identity: Hashable = None  # This identifies the function, alike in every attempt.
        self._labels: list[Label] = []
        self._locals: dict[tuple[str, bytes], int] = {}
        self._hidden = 0

    def hidden_name(self) -> str:
        """Make a new name for a variable of the translator's own."""
        self._hidden += 1
        return f"<{self._hidden}>"

    def call(self, function: Any, *arguments: Value, **keywords: Value) -> Value:
        return self.program.call(self, function, list(arguments), keywords)

    def operation(self, symbol: str) -> Operation:
        """Find the record of an operator of the node that is being translated."""
        calls = tuple(self.out.places[self.out.first_place :])
        return self.program.findings.operation_at((calls, self.node, symbol))

    def refuse(self, refusal: Unsupported) -> Value:
        """List an obstacle, and give the value that stands for what could not be translated."""
        if isinstance(refusal, AlreadyRefused) and self.program.obstacles:
            return REFUSED
        reason = refusal.reason or UNEXPLAINED
        self.program.obstacles.append(Unsupported(reason, self.out.trace()))
        return REFUSED

    @contextmanager
    def seeing(self, names: Names, line: int) -> Iterator[None]:
        """Translate code from elsewhere in the source, such as a generator's, into this scope."""
        outer, self.names = self.names, names
        self.out.places.append((names.function.__code__.co_filename, line))
        try:
            yield
        finally:
            self.out.places.pop()
            self.names = outer

    def look_up(self, name: str) -> Value:
        """Find the value that a name in the source stands for."""
        if name in self.names.variables:
            holder, key = self.names.variables[name]
            value = holder.read(key, name)
            # In `x + (x := 1)`, the first `x` has to keep the value that it had.
            return self.snapshot(value) if key in holder.named else value
        function: Any = self.names.function
        code = function.__code__
        try:
            if name in code.co_freevars and function.__closure__:
                thing = function.__closure__[code.co_freevars.index(name)].cell_contents
            elif name in function.__globals__:
                thing = function.__globals__[name]
            else:
                thing = vars(builtins)[name]
        except (KeyError, ValueError):
            raise Unsupported(f"`{name}` is not defined") from None
        return self.program.memory.lift(thing)

    def read(self, key: str, name: str = "") -> Value:
        if key not in self.variables:
            self.program.findings.track_unset(self.identity, key)
            raise Unsupported(f"`{name}` may not have been given a value yet")
        value = self.variables[key]
        if isinstance(value, Unsupported):
            raise Unsupported(
                value.reason.replace("a value", f"`{name}`", 1) if name else value.reason
            )
        if value == UNSET or (isinstance(value, Maybe) and value.can_be_unset):
            maybe = as_maybe(value)
            message = f"cannot access local variable '{name}' before it has a value"
            self.out.fail_if(
                compare("==", maybe.state, constant(IS_UNSET)), UnboundLocalError, message
            )
            value = replace(maybe, can_be_unset=False)
        return checked(self.out, value)

    def snapshot(self, value: Value) -> Value:
        """Copy a value as it is now, so that later assignments do not change it."""
        if isinstance(value, Items):
            return value._replace(items=tuple(map(self.snapshot, value.items)))
        return map_numbers(self.out.keep, value)

    def assign(self, key: str, value: Value) -> None:
        self.out.code += self._store(key, value, value)
        self.variables[key] = self._stored(key, value)

    def _slots(self, key: str, value: Value) -> list[int]:
        """List the locals that hold a variable while it has this value's layout."""
        if isinstance(value, Number):
            if (key, value.type) not in self._locals:
                self._locals[key, value.type] = self.out.new_local(value.type)
            return [self._locals[key, value.type]]
        if isinstance(value, Maybe):
            return self._slots(f"{key}?", value.state) + self._slots(key, value.value)
        items = value.items if isinstance(value, Items) else ()
        return [slot for at, item in enumerate(items) for slot in self._slots(f"{key}[{at}]", item)]

    def _store(self, key: str, value: Value, layout: Value) -> bytes:
        """Make the code that puts a value in the locals of a variable with that layout."""
        numbers = numbers_in(value) if value is layout else converted(value, layout)
        pairs = zip(self._slots(key, layout), numbers, strict=True)
        return b"".join(
            local_set(at, each.code) for at, each in pairs if each.code != local_get(at)
        )

    def _stored(self, key: str, value: Value) -> Value:
        """Make the same value, but with code that reads it from a variable's locals."""
        slots = iter(self._slots(key, value))
        stored = map_numbers(
            lambda each: each._replace(code=local_get(next(slots)), test=None, parts=None), value
        )
        if isinstance(stored, Items) and isinstance(value, Items):
            return stored._replace(source=value.source)
        return stored

    @contextmanager
    def block(self) -> Iterator[Label]:
        """Open a block of code, and give the label that a jump to its end uses."""
        self.out.code += op.BLOCK
        self.out.depth += 1
        label = Label(self.out.depth)
        self._labels.append(label)
        try:
            yield label
        finally:
            self._labels.pop()
            self.out.depth -= 1
        paths = list(label.arrivals)
        if self.reachable:
            paths.append(Arrival(len(self.out.code), self.variables))
        self.out.code += op.END
        self.reachable = bool(paths)
        if paths:
            self.variables = _merge([path.variables for path in paths])
            for path in paths:
                self._convert(path, self.variables)
            self._settle(self.variables, paths[0].variables)

    def _convert(self, path: Arrival, merged: Variables) -> None:
        """Go back, and have a path leave its variables in the layout that all the paths share."""
        for key, layout in merged.items():
            value = path.variables[key]
            if value is layout or isinstance(layout, Unsupported) or isinstance(value, Unsupported):
                continue
            if code := self._store(key, value, layout):
                self.out.insertions.append((path.position, code))

    def _settle(self, merged: Variables, first: Variables) -> None:
        for key, value in merged.items():
            if value is not first[key] and not isinstance(value, Unsupported):
                merged[key] = self._stored(key, value)

    def jump(self, label: Label, condition: Number | None = None) -> None:
        """Go to the label: always, or if the condition is true."""
        if not self.reachable or (condition is not None and condition.constant == 0):
            return
        label.arrivals.append(Arrival(len(self.out.code), dict(self.variables)))
        distance = op.unsigned(self.out.depth - label.depth)
        if condition is None or condition.constant is not None:
            self.out.code += op.BR + distance
            self.reachable = False
        else:
            self.out.code += truth(condition) + op.BR_IF + distance

    def repeat(self, changed: Set[str], body: Callable[[], None]) -> None:
        """Loop until `body` jumps out. Of the variables it changes, only the kinds stay known."""
        out, entry = self.out, Arrival(len(self.out.code), self.variables)
        changed = changed | self.named
        logs: list[list[Any]] = [out.insertions, self.program.obstacles]
        logs += [label.arrivals for label in self._labels]
        lengths = [len(log) for log in logs]
        head = entry.variables
        while True:
            head = _forget(head, changed)
            self._settle(head, entry.variables)
            self._convert(entry, head)
            self.variables, self.reachable = dict(head), True
            out.code += op.LOOP
            out.depth += 1
            out.loop_depth += 1
            try:
                body()
            finally:
                out.depth -= 1
                out.loop_depth -= 1
            back = Arrival(len(out.code), self.variables)
            out.code += (op.BR + b"\0" if self.reachable else op.UNREACHABLE) + op.END
            again = _merge([head, self.variables]) if self.reachable else head
            if all(_kinds(head[key]) == _kinds(again[key]) for key in changed & head.keys()):
                if self.reachable:
                    self._convert(back, {key: head[key] for key in changed & head.keys()})
                self.reachable = False
                return
            # A variable changed kind in the loop's body, so the loop is translated again.
            head = head | {key: again[key] for key in changed & head.keys()}
            del out.code[entry.position :]
            for log, length in zip(logs, lengths, strict=True):
                del log[length:]

    def stop(self, error: type[BaseException], *arguments: str) -> None:
        """End this path with an error."""
        self.out.fail(error, *arguments)
        self.reachable = False


def _kinds(value: Value | Unsupported) -> Value | None:
    return None if isinstance(value, Unsupported) else shape(value)


def _forget(variables: Variables, keys: Set[str]) -> Variables:
    return {
        key: map_numbers(vague, value)
        if key in keys and not isinstance(value, Unsupported)
        else value
        for key, value in variables.items()
    }


def _merge(paths: list[Variables]) -> Variables:
    """Work out what is known of the variables, whichever of the paths was taken."""
    merged = dict(paths[0])
    for path in paths[1:]:
        for key, value in list(merged.items()):
            other = path.get(key)
            if other is None:
                del merged[key]
            elif isinstance(other, Unsupported):
                merged[key] = other
            elif other is not value and not isinstance(value, Unsupported):
                try:
                    merged[key] = join(value, other)
                except Unsupported as refusal:
                    merged[key] = refusal
    return merged
