"""Numba's compiler with one more pass, which puts in the operations that mean what Python means."""

import operator
from types import ModuleType
from typing import Any

from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.untyped_passes import InlineClosureLikes

from py2048.compilers.native import operations
from py2048.compilers.native.register import check_stack, count_loop

_OPERATORS = {
    **{
        operation: operations.wrapping(operation, name)
        for name in ("add", "sub", "mul")
        for operation in (getattr(operator, name), getattr(operator, f"i{name}"))
    },
    operator.lshift: operations.shift_left,
    operator.ilshift: operations.shift_left,
    operator.rshift: operations.shift_right,
    operator.irshift: operations.shift_right,
    operator.contains: operations.contains,
}


class Namespace(ModuleType):
    """Stands for a module or a class: Numba looks up a module's attributes as it compiles."""

    enum_members: tuple[int, ...] | None = None


def wrapped(number: int) -> int:
    """A number from 2**63 up as the negative one with the same 64 bits."""
    return number - (1 << 64) if 1 << 63 <= number < 1 << 64 else number


class _Rewriter:
    """Rebuilds one block, with new statements before those that need them."""

    def __init__(self, function_ir: Any, block: Any) -> None:
        self.function_ir = function_ir
        self.function = function_ir.func_id.func
        self.block = block
        self.loc = block.loc

    def run(self, guards: list[Any]) -> None:
        """`guards` are called first, once the function has its arguments."""
        statements, self.block.body = self.block.body, []
        for statement in statements:
            self.loc = statement.loc
            while guards and not isinstance(getattr(statement, "value", None), ir.Arg):
                self.assign(self.call(guards.pop()))
            if isinstance(statement, ir.Assign):
                statement.value = self.rewrite(statement.value)
            self.block.append(statement)

    def rewrite(self, value: Any) -> Any:
        if isinstance(value, ir.Const) and type(value.value) is int:
            return ir.Const(wrapped(value.value), self.loc)
        if isinstance(value, ir.Arg) and hasattr(self.function, "is_entry"):
            return self.call(operations.borrow, self.assign(value))
        if not isinstance(value, ir.Expr):
            return value
        if value.op in ("binop", "inplace_binop") and value.fn in _OPERATORS:
            return self.call(_OPERATORS[value.fn], value.lhs, value.rhs)
        if value.op in ("getitem", "pair_first"):
            return self.call(operations.widen, self.assign(value))
        if value.op == "getiter":
            value.value = self.iterable(value.value)
        elif value.op == "call" and value.args:
            callee, (first, *others) = self.named(value.func), value.args
            if isinstance(callee, Namespace) and callee.enum_members:
                return self.call(int, first)
            if callee is len:
                return self.call(operations.length, first, self.flag_bits())
            if callee in (list, iter, enumerate):
                value.args = [self.iterable(first), *others]
        return value

    def iterable(self, variable: Any) -> Any:
        named = self.named(variable)
        if isinstance(named, Namespace) and named.enum_members:
            return self.assign(ir.Global("members", named.enum_members, self.loc))
        return self.assign(self.call(operations.iterable, variable, self.flag_bits()))

    def flag_bits(self) -> Any:
        return self.assign(ir.Const(self.function.flag_bits, self.loc))

    def named(self, variable: Any) -> Any:
        """The global that a variable holds, if it holds one."""
        definition = self.function_ir._definitions.get(variable.name, [None])[0]
        return definition.value if isinstance(definition, ir.Global | ir.FreeVar) else None

    def assign(self, value: Any) -> Any:
        variable = self.block.scope.redefine("$rewritten", self.loc)
        self.block.append(ir.Assign(value, variable, self.loc))
        return variable

    def call(self, function: Any, *arguments: Any) -> Any:
        callee = self.assign(ir.Global(function.__name__, function, self.loc))
        return ir.Expr.call(callee, arguments, (), self.loc)


@register_pass(mutates_CFG=False, analysis_only=False)
class _PythonMeaning(FunctionPass):  # type: ignore[misc]
    _name = "python_meaning"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        loop_starts = compute_cfg_from_blocks(blocks).loops()
        for label, block in blocks.items():
            guards = []
            if label == min(blocks) and hasattr(state.func_id.func, "is_recursive"):
                guards.append(check_stack)
            if label in loop_starts and not any(block.find_exprs("iternext")):
                guards.append(count_loop)
            _Rewriter(state.func_ir, block).run(guards)
        state.func_ir._definitions = build_definitions(blocks)
        return True


class Pipeline(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_PythonMeaning, InlineClosureLikes)
        passes.finalize()
        return [passes]
