"""Translating the statements of a function's body."""

import ast
from dataclasses import replace
from typing import Any

from py2048.compilers.translator import library, lists, lookups, loops
from py2048.compilers.translator.arithmetic import ZERO
from py2048.compilers.translator.conversions import present
from py2048.compilers.translator.errors import Fault, Unsupported
from py2048.compilers.translator.expressions import (
    assign,
    closure,
    evaluate,
    jump_if,
    operand,
    operate,
)
from py2048.compilers.translator.refusals import refusal
from py2048.compilers.translator.scope import Label, Scope
from py2048.compilers.translator.sources import Definition, assigned_in
from py2048.compilers.translator.values import (
    FOR_CHANGING,
    FOR_TEXT,
    NONE,
    REFUSED,
    Maybe,
    Number,
    Static,
    Value,
    integer,
    is_numeric,
    parts_of,
    sequence_type,
)

RESULT = "the result"


class Body:
    """Translates the statements of one call, whether inlined or not."""

    def __init__(self, scope: Scope, definition: Definition, name: str, line: int) -> None:
        self.scope = scope
        self.scope.named |= definition.named
        self.out = scope.out
        self.definition = definition
        self.name = name
        self.line = line
        self.end = Label(0)
        # For each open loop, these are where `break` and `continue` go.
        self.loops: list[tuple[Label, Label]] = []
        self._none_fault: Fault | None = None  # A caller that cannot use None fails with this.

    def translate(self) -> Value:
        """Emit the whole body, and return its result."""
        with self.scope.seeing(self.scope.names, self.line):
            with self.scope.block() as self.end:
                self._run(self.definition.body)
                if self.scope.reachable:
                    self.out.places[-1] = self.out.places[-1][0], self.definition.body[-1].lineno
                    self._return(NONE)
            if not self.scope.reachable:  # The function never returns, so any value will do.
                return ZERO if self.definition.returns_value else NONE
            try:
                result = self.scope.read(RESULT, f"{self.name}()")
            except Unsupported as error:
                return self.scope.refuse(error)
        if isinstance(result, Maybe) and self._none_fault:
            return replace(result, fault=self._none_fault)
        return result

    def _run(self, statements: list[ast.stmt]) -> None:
        scope, places = self.scope, self.out.places
        outer, depth = places[-1], len(places)
        for statement in statements:
            if scope.reachable:
                places[-1], scope.node = (outer[0], statement.lineno), statement
                try:
                    self._statement(statement)
                except Unsupported as error:
                    scope.refuse(error)
                    del places[depth:]
                    scope.reachable = True
                    scope.variables |= dict.fromkeys(assigned_in(statement), REFUSED)
        places[-1] = outer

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
                    if isinstance(node, ast.While):
                        self._while(node, done)
                    else:
                        self._for(node, done)
                    self._run(node.orelse)
            case ast.Break() | ast.Continue():
                done, following = self.loops[-1]
                scope.jump(done if isinstance(node, ast.Break) else following)
            case ast.Assert():
                with scope.block() as holds:
                    jump_if(scope, node.test, True, holds)
                    if scope.reachable:
                        scope.stop(AssertionError, *self._texts([node.msg] if node.msg else []))
            case ast.Raise(exc=ast.expr() as error, cause=None):
                self._raise(error)
            case ast.FunctionDef():
                scope.assign(node.name, closure(scope, node))
            case ast.Expr():
                evaluate(scope, node.value)
            case ast.Pass():
                pass
            case _:
                scope.refuse(refusal(node))
                if isinstance(node, ast.Try | ast.With):  # The body may have obstacles too.
                    self._run(node.body)
                elif isinstance(node, ast.Import | ast.ImportFrom):
                    names = [(each.asname or each.name).partition(".")[0] for each in node.names]
                    scope.variables |= dict.fromkeys(names, REFUSED)
                scope.variables |= dict.fromkeys(assigned_in(node), REFUSED)

    def _return(self, value: Value) -> None:
        scope = self.scope
        if isinstance(getattr(value, "thing", None), str):
            value = scope.refuse(Unsupported(f"a string cannot be compiled: {FOR_TEXT}"))
        if value == NONE and self.definition.returns_value:
            self._none_fault = self.out.fault(Unsupported, f"`{self.name}` returned None")
        scope.assign(RESULT, value)
        # A function or a generator that is returned still needs the variables that it sees.
        if not any(isinstance(part, Static) and part != NONE for part in parts_of(value)):
            scope.variables = {RESULT: scope.variables[RESULT]}
        scope.jump(self.end)

    def _texts(self, nodes: list[ast.expr]) -> list[str]:
        """Get an error's message. An f-string stays as written: the interpreter will fill it in."""
        texts = [
            ast.unparse(node)
            if isinstance(node, ast.JoinedStr)
            else getattr(evaluate(self.scope, node), "thing", None)
            for node in nodes
        ]
        if not all(isinstance(text, str) for text in texts):
            raise Unsupported("an error's message must be a constant string to be compiled")
        return [str(text) for text in texts]

    def _raise(self, node: ast.expr) -> None:
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        error = getattr(evaluate(self.scope, call.func), "thing", None)
        if call.keywords or not (isinstance(error, type) and issubclass(error, Exception)):
            raise Unsupported('`raise` is compiled only in the form `raise Error("text")`')
        self.scope.stop(error, *self._texts(call.args))

    def _assign_all(self, targets: list[ast.expr], value: Value) -> None:
        is_unpacked = isinstance(targets[0], ast.Tuple | ast.List)
        if len(targets) > 1 or is_unpacked or not isinstance(value, Number):
            value = self.scope.snapshot(value)
        for target in targets:
            assign(self.scope, target, value)

    def _update(self, node: ast.AugAssign) -> None:
        scope, target = self.scope, node.target
        if isinstance(target, ast.Subscript):
            table = operand(scope, target.value)
            if lookups.is_dict(scope, table):
                raise Unsupported(f"changing a dict cannot be compiled: {FOR_CHANGING}")
            index = integer(operand(scope, target.slice))
            old = present(self.out, lists.read(scope, table, index))
            lists.write(scope, table, index, self._updated(node, old))
        else:
            assign(scope, target, self._updated(node, operand(scope, target)))

    def _updated(self, node: ast.AugAssign, old: Value) -> Value:
        scope, change = self.scope, operand(self.scope, node.value)
        if sequence_type(old) != "list":
            new = operate(scope, node.op, old, change)
            return new if is_numeric(new) else scope.snapshot(new)
        if not isinstance(node.op, ast.Add):
            raise Unsupported("of the operators that change a list, only `+=` can be compiled")
        scope.call(library.extend, old, change)
        return old

    def _iteration(self, body: list[ast.stmt], done: Label) -> None:
        with self.scope.block() as following:
            self.loops.append((done, following))
            self._run(body)
            self.loops.pop()

    def _while(self, node: Any, done: Label) -> None:
        def once() -> None:
            jump_if(self.scope, node.test, False, exhausted)
            self._iteration(node.body, done)

        with self.scope.block() as exhausted:
            self.scope.repeat(assigned_in(node), once)

    def _for(self, node: Any, done: Label) -> None:
        def visit(item: Value) -> None:
            assign(self.scope, node.target, item)
            self._iteration(node.body, done)

        items = self.scope.snapshot(operand(self.scope, node.iter))
        loops.iterate(self.scope, items, assigned_in(node), visit)
