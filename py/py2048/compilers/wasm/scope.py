"""The variables of one call, and what is known of them along each path through it."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FunctionType
from typing import TYPE_CHECKING

from py2048.compilers.wasm import binary as op
from py2048.compilers.wasm.emitter import Emitter, truth
from py2048.compilers.wasm.errors import Unsupported
from py2048.compilers.wasm.values import Group, Number, Value, anything, join, map_numbers, shape

if TYPE_CHECKING:
    from py2048.compilers.wasm.program import Program

# A variable whose paths disagree holds the refusal, in case it is ever read.
Variables = dict[str, Value | Unsupported]


@dataclass
class Label:
    """The end of a block, with the variables as each jump to it left them."""

    depth: int
    arrivals: list[Variables] = field(default_factory=list)


class Scope:
    def __init__(self, program: "Program", out: Emitter, function: FunctionType) -> None:
        self.program = program
        self.out = out
        self.function = function
        self.variables: Variables = {}
        self.reachable = True
        self._locals: dict[tuple[str, bytes], int] = {}
        self._hidden = 0

    def hidden_name(self) -> str:
        """A name for a variable of the translator's own."""
        self._hidden += 1
        return f"<{self._hidden}>"

    def is_local(self, name: str) -> bool:
        code = self.function.__code__
        return name in code.co_varnames or name in code.co_cellvars

    def read(self, name: str) -> Value:
        if name in self.variables:
            value = self.variables[name]
            if isinstance(value, Unsupported):
                raise Unsupported(value.reason.replace("a value", f"`{name}`", name.isidentifier()))
            return value
        code = self.function.__code__
        if self.is_local(name):
            raise Unsupported(f"`{name}` may not have been given a value yet")
        try:
            if name in code.co_freevars and self.function.__closure__:
                thing = self.function.__closure__[code.co_freevars.index(name)].cell_contents
            elif name in self.function.__globals__:
                thing = self.function.__globals__[name]
            else:
                thing = vars(builtins)[name]
        except (KeyError, ValueError):
            raise Unsupported(f"`{name}` is not defined") from None
        return self.program.memory.lift(thing)

    def assign(self, name: str, value: Value) -> None:
        self.variables[name] = self._store(name, value)

    def _store(self, name: str, value: Value) -> Value:
        if isinstance(value, Group):
            items = [self._store(f"{name}[{at}]", item) for at, item in enumerate(value.items)]
            return Group(tuple(items), value.source)
        if isinstance(value, Number):
            key = name, value.type
            if key not in self._locals:
                self._locals[key] = self.out.new_local(value.type)
            return self.out.set_local(self._locals[key], value)
        return value

    @contextmanager
    def block(self) -> Iterator[Label]:
        """Code that can be left by a jump to its end."""
        self.out.code += op.BLOCK
        self.out.depth += 1
        label = Label(self.out.depth)
        yield label
        self.out.code += op.END
        self.out.depth -= 1
        paths = [*label.arrivals, self.variables] if self.reachable else label.arrivals
        self.reachable = bool(paths)
        if paths:
            self.variables = _merge(paths)

    def jump(self, label: Label, condition: Number | None = None) -> None:
        """Go to the label: always, or if the condition is true."""
        if not self.reachable or (condition is not None and condition.constant == 0):
            return
        label.arrivals.append(dict(self.variables))
        distance = op.unsigned(self.out.depth - label.depth)
        if condition is None or condition.constant is not None:
            self.out.code += op.BR + distance
            self.reachable = False
        else:
            self.out.code += truth(condition) + op.BR_IF + distance

    def repeat(self, changed: set[str], body: Callable[[], None]) -> None:
        """Loop until `body` jumps out. Of the variables it changes, only the kinds stay known."""
        start = len(self.out.code)
        while True:
            head = self.variables = _forget(self.variables, changed)
            self.variables = dict(head)
            self.out.code += op.LOOP
            self.out.depth += 1
            body()
            self.out.code += (op.BR + b"\0" if self.reachable else op.UNREACHABLE) + op.END
            self.out.depth -= 1
            again = _merge([head, self.variables]) if self.reachable else head
            if all(_kinds(head[name]) == _kinds(again[name]) for name in changed & head.keys()):
                self.reachable = False
                return
            del self.out.code[start:]  # a variable changed kind on the way round: start over
            self.variables = again

    def stop(self, error: type[BaseException], *arguments: str) -> None:
        """End this path with an error."""
        self.out.fail(error, *arguments)
        self.reachable = False


def _kinds(value: Value | Unsupported) -> Value | None:
    return None if isinstance(value, Unsupported) else shape(value)


def _forget(variables: Variables, names: set[str]) -> Variables:
    return {
        name: map_numbers(lambda each: anything(each.kind, each.code), value)
        if name in names and not isinstance(value, Unsupported)
        else value
        for name, value in variables.items()
    }


def _merge(paths: list[Variables]) -> Variables:
    """What holds whichever path was taken."""
    merged = dict(paths[0])
    for path in paths[1:]:
        for name, value in list(merged.items()):
            other = path.get(name)
            if other is None:
                del merged[name]
            elif isinstance(other, Unsupported):
                merged[name] = other
            elif other is not value and not isinstance(value, Unsupported):
                try:
                    merged[name] = join(value, other)
                except Unsupported as refusal:
                    merged[name] = refusal
    return merged
