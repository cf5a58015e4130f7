"""Statements."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from py2048.compilers.wasm import tables
from py2048.compilers.wasm.arithmetic import ONE, ZERO, bitwise, compare, monotonic, negation, plain
from py2048.compilers.wasm.emitter import FUEL_ADDRESS, add_at, load_at
from py2048.compilers.wasm.errors import Unsupported
from py2048.compilers.wasm.expressions import evaluate, jump_if, operate, refusal
from py2048.compilers.wasm.scope import Label, Scope
from py2048.compilers.wasm.sources import Definition
from py2048.compilers.wasm.values import (
    HIGHEST,
    LOWEST,
    NONE,
    Group,
    Number,
    Static,
    Value,
    constant,
    describe,
    integer,
    is_flags,
    map_numbers,
)

RESULT = "the result"
MOST_UNROLLED = 4
UNROLLING_BUDGET = 30_000  # bytes of WebAssembly in a function
_Visit = Callable[[Value], None]


class Body:
    """Translates the statements of one call, whether inlined or not."""

    def __init__(self, scope: Scope, definition: Definition) -> None:
        self.scope = scope
        self.out = scope.out
        self.definition = definition
        self.end = Label(0)
        self.loops: list[tuple[Label, Label]] = []  # where `break` and `continue` go

    def translate(self) -> Value:
        """Emit the whole body, and return its result."""
        code = self.scope.function.__code__
        self.out.places.append((code.co_filename, code.co_firstlineno))
        with self.scope.block() as self.end:
            self._run(self.definition.body)
            if self.scope.reachable:
                self.out.places[-1] = code.co_filename, self.definition.body[-1].lineno
                self._return(NONE)
        if self.scope.reachable:
            result = self.scope.read(RESULT)
        else:  # it never returns, so any value will do
            result = ZERO if self.definition.returns_value else NONE
        self.out.places.pop()
        return result

    def _run(self, statements: list[ast.stmt]) -> None:
        outer = self.out.places[-1]
        for statement in statements:
            if self.scope.reachable:
                self.out.places[-1] = outer[0], statement.lineno
                self._statement(statement)
        self.out.places[-1] = outer

    def _statement(self, node: ast.stmt) -> None:
        scope = self.scope
        match node:
            case ast.Assign():
                self._assign_all(node.targets, evaluate(scope, node.value))
            case ast.AnnAssign():
                if node.value:
                    self._assign_all([node.target], evaluate(scope, node.value))
            case ast.AugAssign():
                self._update(node)
            case ast.Return():
                self._return(evaluate(scope, node.value) if node.value else NONE)
            case ast.If():
                with scope.block() as done:
                    with scope.block() as otherwise:
                        jump_if(scope, node.test, False, otherwise)
                        self._run(node.body)
                        scope.jump(done)
                    self._run(node.orelse)
            case ast.While() | ast.For():
                with scope.block() as done:
                    (self._while if isinstance(node, ast.While) else self._for)(node, done)
                    self._run(node.orelse)
            case ast.Break() | ast.Continue():
                scope.jump(self.loops[-1][isinstance(node, ast.Continue)])
            case ast.Assert():
                with scope.block() as holds:
                    jump_if(scope, node.test, True, holds)
                    if scope.reachable:
                        scope.stop(AssertionError, *self._texts([node.msg] if node.msg else []))
            case ast.Raise(exc=ast.expr() as error, cause=None):
                self._raise(error)
            case ast.Expr():
                evaluate(scope, node.value)
            case ast.Pass():
                pass
            case _:
                raise refusal(node)

    def _return(self, value: Value) -> None:
        if value == NONE and self.definition.returns_value:
            self.scope.stop(Unsupported, f"`{self.scope.function.__name__}` returned None")
        else:
            self.scope.assign(RESULT, value)
            self.scope.variables = {RESULT: self.scope.variables[RESULT]}
            self.scope.jump(self.end)

    def _texts(self, nodes: list[ast.expr]) -> list[str]:
        texts = [getattr(evaluate(self.scope, node), "thing", None) for node in nodes]
        if not all(isinstance(text, str) for text in texts):
            raise Unsupported("an error's message must be a constant string to be compiled")
        return [str(text) for text in texts]

    def _raise(self, node: ast.expr) -> None:
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        error = getattr(evaluate(self.scope, call.func), "thing", None)
        if call.keywords or not (isinstance(error, type) and issubclass(error, BaseException)):
            raise Unsupported('`raise` is compiled only in the form `raise Error("text")`')
        self.scope.stop(error, *self._texts(call.args))

    def _snapshot(self, value: Value) -> Value:
        """The value as it is now, whatever is assigned later."""
        if isinstance(value, Group) and value.source is not None:
            return self.scope.program.memory.lift(value.source)
        return map_numbers(self.out.copy, value)

    def _assign_all(self, targets: list[ast.expr], value: Value) -> None:
        if len(targets) > 1 or isinstance(value, Group):
            value = self._snapshot(value)
        for target in targets:
            self._assign(target, value)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name():
                if not self.scope.is_local(target.id):
                    raise Unsupported(
                        f"`{target.id}` belongs outside the function, so it is a constant"
                    )
                self.scope.assign(target.id, value)
            case ast.Subscript():
                table = evaluate(self.scope, target.value)
                tables.write(self.out, table, evaluate(self.scope, target.slice), value)
            case ast.Tuple() | ast.List():
                if starred := [each for each in target.elts if isinstance(each, ast.Starred)]:
                    raise refusal(starred[0])
                items = tables.items(self.out, self.scope.program.memory, value)
                if len(items) != len(target.elts):
                    raise Unsupported(f"{len(items)} values are unpacked into {len(target.elts)}")
                for part, item in zip(target.elts, items, strict=True):
                    self._assign(part, item)
            case _:
                raise Unsupported("only variables and the items of arrays can be assigned to")

    def _update(self, node: ast.AugAssign) -> None:
        scope, target = self.scope, node.target
        if isinstance(target, ast.Subscript):
            table = evaluate(scope, target.value)
            index = self.out.pin(integer(evaluate(scope, target.slice)))
            old = tables.read(self.out, scope.program.memory, table, index)
            new = operate(scope, node.op, old, evaluate(scope, node.value))
            tables.write(self.out, table, index, new)
        else:
            old = evaluate(scope, target)
            self._assign(target, operate(scope, node.op, old, evaluate(scope, node.value)))

    def _iteration(self, body: list[ast.stmt], done: Label) -> None:
        with self.scope.block() as following:
            self.loops.append((done, following))
            self._run(body)
            self.loops.pop()

    def _while(self, node: Any, done: Label) -> None:
        def once() -> None:
            jump_if(self.scope, node.test, False, exhausted)
            self.out.code += add_at(FUEL_ADDRESS, -1)
            spent = compare("<", Number(load_at(FUEL_ADDRESS)), ZERO)
            self.out.fail_if(spent, TimeoutError, "a loop went on too long")
            self._iteration(node.body, done)

        with self.scope.block() as exhausted:
            self.scope.repeat(_assigned(node), once)

    def _for(self, node: Any, done: Label) -> None:
        def visit(item: Value) -> None:
            self._assign(node.target, item)
            self._iteration(node.body, done)

        self._iterate(node.iter, _assigned(node), visit)

    def _iterate(self, node: ast.expr, changed: set[str], visit: _Visit) -> None:
        """Call `visit` to emit the code for each item: once in a loop, or once per item."""
        scope = self.scope
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
            callee = scope.read(node.func.id)
            if callee == Static(range) and 1 <= len(node.args) <= 3:
                bounds = [plain(integer(evaluate(scope, each))) for each in node.args]
                return self._count(
                    changed, visit, *([ZERO, *bounds] if len(bounds) == 1 else bounds)
                )
            if callee == Static(enumerate) and len(node.args) == 1:
                counter = scope.hidden_name()
                scope.assign(counter, ZERO)
                numbered = partial(self._visit_numbered, counter, visit)
                return self._iterate(node.args[0], changed | {counter}, numbered)
        return self._walk(self._snapshot(evaluate(scope, node)), changed, visit)

    def _visit_numbered(self, counter: str, visit: _Visit, item: Value) -> None:
        index = self.out.copy(integer(self.scope.read(counter)))
        self.scope.assign(counter, monotonic("+", index, ONE))
        visit(Group((index, item)))

    def _walk(self, items: Value, changed: set[str], visit: _Visit) -> None:
        scope, memory = self.scope, self.scope.program.memory
        if isinstance(items, Static) and is_flags(items.thing):
            items = Group(tuple(map(memory.lift, items.thing)))
        read = partial(tables.read, self.out, memory, items)
        if isinstance(items, Group) and self._unrolls(items):
            for item in items.items:
                if scope.reachable:
                    visit(item)
        elif isinstance(items, Group) or (isinstance(items, Number) and tables.is_table(items)):
            self._count(changed, lambda index: visit(read(index)), ZERO, tables.length(items))
        elif isinstance(items, Number) and is_flags(items.kind):
            members: Any = items.kind
            for member in (constant(each, members) for each in members):
                with scope.block() as absent:
                    scope.jump(absent, negation(bitwise("&", items, member)))
                    if scope.reachable:
                        visit(member)
        else:
            raise Unsupported(f"a loop over {describe(items)} cannot be compiled")

    def _unrolls(self, group: Group) -> bool:
        """Short tuples are unrolled while there is room. Only numbers of one kind can be looped."""
        kinds = {getattr(item, "kind", None) for item in group.items}
        is_cheap = len(group.items) <= MOST_UNROLLED and len(self.out.code) < UNROLLING_BUDGET
        return is_cheap or len(kinds) != 1 or None in kinds

    def _count(
        self, changed: set[str], visit: _Visit, start: Number, stop: Number, step: Number = ONE
    ) -> None:
        """A loop over a range."""
        if not step.constant:
            raise Unsupported("the step of a range must be a constant other than 0 to be compiled")
        scope, rising, stop = self.scope, step.constant > 0, self.out.copy(stop)
        low, high = (start.low, stop.high - 1) if rising else (stop.low + 1, start.high)
        slot = self.out.new_local(start.type)
        first = self.out.set_local(slot, start)
        counter, finished = Number(first.code), ">=" if rising else "<="
        current = Number(counter.code, int, low, high)
        last_safe = constant((HIGHEST if rising else LOWEST) - step.constant)

        def once() -> None:
            visit(current)
            scope.jump(exhausted, compare(">" if rising else "<", current, last_safe))
            self.out.set_local(slot, monotonic("+", counter, step))
            scope.jump(exhausted, compare(finished, counter, stop))

        with scope.block() as exhausted:
            scope.jump(exhausted, compare(finished, first, stop))
            if scope.reachable:
                scope.repeat(changed, once)


def _assigned(loop: ast.AST) -> set[str]:
    """The variables that a loop can change."""
    names = (node for node in ast.walk(loop) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
