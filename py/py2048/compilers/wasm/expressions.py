"""Expressions. Each becomes a value, after its effects have been emitted."""

import ast
from enum import EnumMeta, Flag
from types import ModuleType
from typing import Any

from py2048.compilers.wasm import arithmetic, tables
from py2048.compilers.wasm.arithmetic import ZERO, bitwise, compare, negation
from py2048.compilers.wasm.builtins import BUILTINS, METHODS, to_flags
from py2048.compilers.wasm.errors import Unsupported
from py2048.compilers.wasm.scope import Label, Scope
from py2048.compilers.wasm.values import (
    NONE,
    Group,
    Number,
    Static,
    Value,
    constant,
    describe,
    integer,
    is_flags,
    number,
)

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_NAMES = {
    **dict.fromkeys(["ListComp", "SetComp", "DictComp", "GeneratorExp"], "a comprehension"),
    **dict.fromkeys(["FunctionDef", "AsyncFunctionDef", "Lambda"], "a function within a function"),
    **dict.fromkeys(["Import", "ImportFrom"], "`import` within a function"),
    **{"Dict": "a dict", "Set": "a set", "Slice": "a slice", "JoinedStr": "a string"},
    **{"NamedExpr": "`:=`", "Starred": "unpacking with `*`", "MatMult": "`@`", "Delete": "`del`"},
    **{"ClassDef": "a class", "YieldFrom": "`yield`", "TryStar": "`try`"},
}


def refusal(node: ast.AST) -> Unsupported:
    name = type(node).__name__
    return Unsupported(f"{_NAMES.get(name, f'`{name.lower()}`')} cannot be compiled")


def evaluate(scope: Scope, node: ast.expr) -> Value:
    places = scope.out.places
    outer = places[-1]
    places[-1] = outer[0], node.lineno
    value = _evaluate(scope, node)
    places[-1] = outer
    return value


def _evaluate(scope: Scope, node: ast.expr) -> Value:
    memory = scope.program.memory
    match node:
        case ast.Name():
            return scope.read(node.id)
        case ast.Constant():
            return memory.lift(node.value)
        case ast.BinOp():
            return operate(scope, node.op, evaluate(scope, node.left), evaluate(scope, node.right))
        case ast.Call():
            return _call(scope, node)
        case ast.Subscript():
            container = evaluate(scope, node.value)
            return tables.read(scope.out, memory, container, evaluate(scope, node.slice))
        case ast.Compare():
            return _comparison(scope, node)
        case ast.UnaryOp():
            return _UNARY[type(node.op)](number(evaluate(scope, node.operand)))
        case ast.BoolOp():
            return _short_circuit(scope, node)
        case ast.IfExp():
            return _conditional(scope, node)
        case ast.Attribute():
            return _attribute(scope, evaluate(scope, node.value), node.attr)
        case ast.Tuple() | ast.List():
            if all(isinstance(item, ast.Constant) for item in node.elts):
                return memory.lift(ast.literal_eval(node))
            return Group(tuple(evaluate(scope, item) for item in node.elts))
    raise refusal(node)


_UNARY = {
    ast.Not: negation,
    ast.USub: arithmetic.negative,
    ast.UAdd: arithmetic.plain,
    ast.Invert: arithmetic.inverse,
}


def operate(scope: Scope, operator: ast.operator, left: Value, right: Value) -> Number:
    if type(operator) not in SYMBOLS:
        raise refusal(operator)
    return arithmetic.binary(scope.out, SYMBOLS[type(operator)], number(left), number(right))


def jump_if(scope: Scope, node: ast.expr, wanted: bool, label: Label) -> None:
    """Go to the label if the truth of the expression is `wanted`."""
    if not scope.reachable:
        return
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        jump_if(scope, node.operand, not wanted, label)
    elif isinstance(node, ast.BoolOp):
        decisive = isinstance(node.op, ast.Or)  # the truth of an operand that settles the whole
        with scope.block() as settled:
            for operand in node.values[:-1]:
                jump_if(scope, operand, decisive, label if decisive == wanted else settled)
            jump_if(scope, node.values[-1], wanted, label)
    else:
        value = number(evaluate(scope, node))
        scope.jump(label, value if wanted else negation(value))


def _take(scope: Scope, name: str) -> Value:
    value = scope.read(name)
    del scope.variables[name]
    return value


def _short_circuit(scope: Scope, node: ast.BoolOp) -> Value:
    result = scope.hidden_name()
    with scope.block() as settled:
        for operand in node.values:
            if scope.reachable:
                scope.assign(result, evaluate(scope, operand))
            if scope.reachable and operand is not node.values[-1]:
                value = number(scope.read(result))
                scope.jump(settled, value if isinstance(node.op, ast.Or) else negation(value))
    return _take(scope, result)


def _is_harmless(node: ast.expr) -> bool:
    """Whether an expression is cheap and cannot fail, so that computing it in vain is fine."""
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.BitAnd()):
            return _is_harmless(node.left) and _is_harmless(node.right)
    return isinstance(node, ast.Name | ast.Constant)


def _conditional(scope: Scope, node: ast.IfExp) -> Value:
    simple_test = not isinstance(node.test, ast.BoolOp | ast.UnaryOp)
    if simple_test and _is_harmless(node.body) and _is_harmless(node.orelse):
        test = number(evaluate(scope, node.test))
        if test.constant is not None:
            return evaluate(scope, node.body if test.constant else node.orelse)
        if_true, if_false = evaluate(scope, node.body), evaluate(scope, node.orelse)
        return tables.select(
            scope.out.pin(test) if isinstance(if_true, Group) else test, if_true, if_false
        )
    result = scope.hidden_name()
    with scope.block() as done:
        with scope.block() as otherwise:
            jump_if(scope, node.test, False, otherwise)
            if scope.reachable:
                scope.assign(result, evaluate(scope, node.body))
                scope.jump(done)
        if scope.reachable:
            scope.assign(result, evaluate(scope, node.orelse))
    return _take(scope, result)


def _comparison(scope: Scope, node: ast.Compare) -> Value:
    left = evaluate(scope, node.left)
    if len(node.ops) == 1:
        return _relate(scope, node.ops[0], left, evaluate(scope, node.comparators[0]))
    result = scope.hidden_name()
    with scope.block() as settled:
        for relation, operand in zip(node.ops, node.comparators, strict=True):
            if scope.reachable:
                right = evaluate(scope, operand)
                scope.assign(result, _relate(scope, relation, left, right))
                scope.jump(settled, negation(scope.read(result)))
                left = right
    return _take(scope, result)


def _relate(scope: Scope, relation: ast.cmpop, left: Value, right: Value) -> Number:
    match relation:
        case ast.NotIn() | ast.IsNot():
            opposite = ast.In() if isinstance(relation, ast.NotIn) else ast.Is()
            return negation(_relate(scope, opposite, left, right))
        case ast.In() if isinstance(right, Group):
            found, left = ZERO, scope.out.pin(number(left))
            for item in right.items:
                found = bitwise("|", found, arithmetic.compare_numbers(scope.out, "==", left, item))
            return found
        case ast.In() if contains := _own_contains(right):
            return arithmetic.to_bool(scope.program.call(scope.out, contains, [right, left], {}))
        case ast.Is() if NONE in (left, right):
            return constant(left == right)
        case ast.In() | ast.Is():
            left, right = number(left), number(right)
            if not is_flags(left.kind) or left.kind is not right.kind:
                word = type(relation).__name__.lower()
                raise Unsupported(f"`{word}` needs flags on both sides, and never a plain number")
            left = scope.out.pin(left)
            return compare(
                "==", left, right if isinstance(relation, ast.Is) else bitwise("&", left, right)
            )
    return arithmetic.compare_numbers(scope.out, SYMBOLS[type(relation)], left, right)


def _own_contains(value: Value) -> Any:
    """The `__contains__` of some flags, if their class defines one."""
    kind: Any = getattr(value, "kind", None)
    return is_flags(kind) and kind.__contains__ is not Flag.__contains__ and kind.__contains__


def _attribute(scope: Scope, owner: Value, name: str) -> Value:
    if isinstance(owner, Number) and is_flags(owner.kind) and name == "value":
        return arithmetic.plain(owner)
    if not (isinstance(owner, Static) and isinstance(owner.thing, ModuleType | type)):
        raise Unsupported(f"`.{name}` of {describe(owner)} cannot be compiled")
    if not hasattr(owner.thing, name):
        raise Unsupported(f"`{owner.thing.__name__}` has no `{name}`")
    return scope.program.memory.lift(getattr(owner.thing, name))


def _call(scope: Scope, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):
        owner = evaluate(scope, node.func.value)
        if node.func.attr in METHODS and not (
            isinstance(owner, Static) or node.args or node.keywords
        ):
            return METHODS[node.func.attr](scope.out, integer(owner))
        callee = _attribute(scope, owner, node.func.attr)
    else:
        callee = evaluate(scope, node.func)
    if not isinstance(callee, Static):
        raise Unsupported(f"{describe(callee)} cannot be called")
    function: Any = scope.program.replacement(callee.thing)
    if not (id(function) in BUILTINS or is_flags(function) or scope.program.can_call(function)):
        raise Unsupported(f"`{ast.unparse(node.func)}()` cannot be compiled")
    arguments = [evaluate(scope, argument) for argument in node.args]
    keywords = {each.arg or "**": evaluate(scope, each.value) for each in node.keywords}
    if scope.program.can_call(function):
        return scope.program.call(scope.out, function, arguments, keywords)
    builtin, counts = (
        (to_flags(function), (1,)) if isinstance(function, EnumMeta) else BUILTINS[id(function)]
    )
    if keywords or len(arguments) not in counts:
        raise Unsupported(f"`{ast.unparse(node.func)}()` cannot be compiled with these arguments")
    return builtin(scope.out, *arguments)
