"""Translating expressions. Each emits its effects, and then gives a value."""

import ast
from collections.abc import Set
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

from py2048.compilers.translator import arithmetic, library, lists, lookups, loops, operators
from py2048.compilers.translator.arithmetic import negation
from py2048.compilers.translator.builtins import method_for
from py2048.compilers.translator.conversions import present, select
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.operators import is_true
from py2048.compilers.translator.refusals import call_refusal, refusal
from py2048.compilers.translator.scope import Label, Names, Scope
from py2048.compilers.translator.sources import assigned_in, named_in
from py2048.compilers.translator.values import (
    FOR_CHANGING,
    NONE,
    REFUSED,
    Items,
    Local,
    Number,
    Static,
    Value,
    describe,
    is_flags,
    is_numeric,
    list_kind,
    number,
)

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"},
    **{ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}


@dataclass(eq=False)
class Closure(Local):
    """A lambda or a nested function. It is inlined at each call, and sees the names around it."""

    DESCRIPTION = "function"
    node: ast.Lambda | ast.FunctionDef
    names: Names
    defaults: dict[str, Value]


def evaluate(scope: Scope, node: ast.expr) -> Value:
    """Translate an expression. If it is refused, list the obstacle and return REFUSED."""
    places, outer_node = scope.out.places, scope.node
    outer, depth = places[-1], len(places)
    places[-1], scope.node = (outer[0], node.lineno), node
    try:
        return _evaluate(scope, node)
    except Unsupported as error:
        return scope.refuse(error)
    finally:
        places[depth - 1 :], scope.node = [outer], outer_node


def operand(scope: Scope, node: ast.expr) -> Value:
    """Translate an expression whose value must not be None."""
    return present(scope.out, evaluate(scope, node))


def _evaluate(scope: Scope, node: ast.expr) -> Value:
    match node:
        case ast.Name():
            return scope.look_up(node.id)
        case ast.Constant():
            return scope.program.memory.lift(node.value)
        case ast.BinOp(op=ast.Pow(), right=ast.UnaryOp(op=ast.USub())):  # `2 ** -n` gives a float.
            base, exponent = operand(scope, node.left), operand(scope, node.right)
            return operators.float_power(scope, number(base), number(exponent))
        case ast.BinOp():
            return operate(scope, node.op, operand(scope, node.left), operand(scope, node.right))
        case ast.Call():
            return _call(scope, node)
        case ast.Subscript():
            return _subscript(scope, operand(scope, node.value), node.slice)
        case ast.Compare():
            return _comparison(scope, node)
        case ast.UnaryOp(op=ast.Not()):
            return negation(is_true(scope, evaluate(scope, node.operand)))
        case ast.UnaryOp():
            value = operand(scope, node.operand)
            return operators.operate_on_one(scope, SYMBOLS[type(node.op)], value)
        case ast.BoolOp():
            return _short_circuit(scope, node)
        case ast.IfExp():
            return _conditional(scope, node)
        case ast.Attribute():
            return _attribute(scope, operand(scope, node.value), node.attr)
        case ast.Tuple() | ast.List():
            is_constant = all(isinstance(item, ast.Constant) for item in node.elts)
            source = ast.literal_eval(node) if is_constant else None
            items = tuple(evaluate(scope, item) for item in node.elts)
            if isinstance(node, ast.List):
                return lists.make(scope, items, source)
            return scope.program.memory.lift(source) if is_constant else Items(items)
        case ast.GeneratorExp():
            return _generator(scope, node)
        case ast.ListComp():
            result, made = lists.empty(scope), _generator(scope, node)
            loops.iterate(scope, made, set(), partial(lists.append, scope, result))
            return result
        case ast.Dict() | ast.Set():
            return _dict_or_set(scope, node)
        case ast.SetComp():
            return scope.call(library.set_of, _generator(scope, node))
        case ast.DictComp():
            return scope.call(library.dict_of, _generator(scope, node))
        case ast.NamedExpr():
            assign(scope, node.target, scope.snapshot(evaluate(scope, node.value)))
            return scope.look_up(node.target.id)
        case ast.Lambda():
            return closure(scope, node)
    raise refusal(node)


def _dict_or_set(scope: Scope, node: ast.Dict | ast.Set) -> Value:
    """Make a dict or a set that is written out. With constant keys, it needs no memory."""
    if isinstance(node, ast.Set):
        keys = Items(tuple(scope.snapshot(evaluate(scope, each)) for each in node.elts))
        if lookups.are_distinct_constants(keys):
            return lookups.make_set(scope, keys)
        return scope.call(library.set_of, keys)
    pairs = []
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            raise Unsupported("unpacking with `**` cannot be compiled: write out the items")
        pairs.append(Items(tuple(scope.snapshot(evaluate(scope, each)) for each in (key, value))))
    keys, values = (Items(tuple(pair.items[at] for pair in pairs)) for at in (0, 1))
    if lookups.are_distinct_constants(keys):
        return lookups.make_dict(scope, keys, values)
    return scope.call(library.dict_of, Items(tuple(pairs)))


def operate(scope: Scope, operator: ast.operator, left: Value, right: Value) -> Value:
    if type(operator) not in SYMBOLS:
        raise refusal(operator)
    return operators.operate(scope, SYMBOLS[type(operator)], left, right)


def _subscript(scope: Scope, container: Value, index: ast.expr) -> Value:
    if isinstance(index, ast.Slice):
        parts = index.lower, index.upper, index.step
        bounds = [NONE if part is None else evaluate(scope, part) for part in parts]
        return operators.take_slice(scope, container, bounds)
    if lookups.is_dict(scope, container):
        return scope.call(library.value_for, container, evaluate(scope, index))
    is_ndarray = getattr(getattr(container, "kind", None), "origin", "") == "ndarray"
    for part in index.elts if is_ndarray and isinstance(index, ast.Tuple) else [index]:
        container = lists.read(scope, container, operand(scope, part))
    return container


def assign(scope: Scope, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name():
            holder, key = scope.names.variables.get(target.id, (None, ""))
            if holder is not scope:
                raise Unsupported(
                    f"`{target.id}` belongs outside the function, so it is a constant:"
                    " keep what changes in `scratch`"
                )
            scope.assign(key, value)
        case ast.Subscript():
            container = operand(scope, target.value)
            index = operand(scope, target.slice)
            lists.write(
                scope,
                container,
                index,
                value if list_kind(container) else present(scope.out, value),
            )
        case ast.Tuple() | ast.List():
            if starred := [each for each in target.elts if isinstance(each, ast.Starred)]:
                raise refusal(starred[0])
            value, count = present(scope.out, value), len(target.elts)
            if value != REFUSED and not lists.is_sequence(value):
                value = scope.call(library.list_of, value)
            items = (REFUSED,) * count if value == REFUSED else lists.unpacked(scope, value, count)
            for part, item in zip(target.elts, items, strict=True):
                assign(scope, part, item)
        case _:
            raise Unsupported("an attribute cannot be assigned to: keep what changes in `scratch`")


def closure(scope: Scope, node: ast.Lambda | ast.FunctionDef) -> Value:
    given = node.args
    if given.vararg or given.kwarg or getattr(node, "decorator_list", None):
        raise Unsupported(
            "a nested function cannot have `*`, `**` or a decorator: name each argument"
        )
    positional = (given.posonlyargs + given.args)[::-1]
    pairs = [*zip(positional, given.defaults[::-1], strict=False)]
    pairs += [
        (name, each) for name, each in zip(given.kwonlyargs, given.kw_defaults, strict=True) if each
    ]
    defaults = {name.arg: scope.snapshot(evaluate(scope, each)) for name, each in pairs}
    return Static(Closure(node, scope.names, defaults))


def _generator(
    scope: Scope, node: ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
) -> Value:
    """Make a generator. As in Python, only the first `for`'s items are worked out at once."""
    if isinstance(node, ast.DictComp):
        element: ast.expr = ast.copy_location(ast.Tuple([node.key, node.value], ast.Load()), node)
    else:
        element = node.elt
    home, first = scope.names, scope.snapshot(operand(scope, node.generators[0].iter))
    targets = frozenset().union(*(assigned_in(clause.target) for clause in node.generators))

    def loop(user: Scope, changed: Set[str], visit: loops.Visit) -> None:
        own = {name: (user, user.hidden_name()) for name in sorted(targets)}
        users_names, users_line = user.names, user.out.places[-1][1]
        changed = changed | {key for _, key in own.values()}
        named = named_in(node) if scope.named else ()
        moved = {
            name: (user, _move_variable(home.variables[name], user))
            for name in sorted(named)
            if name in home.variables and home.variables[name][0] is not user
        }

        def run_clause(at: int) -> None:
            if at == len(node.generators):
                item = user.snapshot(evaluate(user, element))
                with user.seeing(users_names, users_line):
                    visit(item)
                return
            clause = node.generators[at]

            def visit_item(item: Value) -> None:
                assign(user, clause.target, item)
                with user.block() as skipped:
                    for test in clause.ifs:
                        jump_if(user, test, False, skipped)
                    if user.reachable:
                        run_clause(at + 1)

            items = user.snapshot(operand(user, clause.iter)) if at else first
            loops.iterate(user, items, changed, visit_item)

        with user.seeing(home._replace(variables=home.variables | own | moved), node.lineno):
            run_clause(0)

    return Static(loops.Generator(scope.out, loop))


def _move_variable(variable: tuple[Scope, str], user: Scope) -> str:
    """Move a variable that a generator sets with `:=` to the function that loops over it.

    A function can only keep track of its own variables, so the old one can no longer be read.
    """
    (holder, key), new_key = variable, user.hidden_name()
    user.named.add(new_key)
    value = holder.variables.get(key)
    if value is not None and not isinstance(value, Unsupported):
        user.assign(new_key, value)
    holder.variables[key] = Unsupported(
        "a value is set by `:=` in a generator, and cannot be read outside it: use a `for` loop"
    )
    return new_key


def jump_if(scope: Scope, node: ast.expr, wanted: bool, label: Label) -> None:
    """Go to the label if the truth of the expression is `wanted`."""
    if not scope.reachable:
        return
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        jump_if(scope, node.operand, not wanted, label)
    elif isinstance(node, ast.BoolOp):
        decisive = isinstance(node.op, ast.Or)  # An operand with this truth settles the whole.
        with scope.block() as settled:
            for each in node.values[:-1]:
                jump_if(scope, each, decisive, label if decisive == wanted else settled)
            jump_if(scope, node.values[-1], wanted, label)
    else:
        value = _test(scope, node)
        scope.jump(label, value if wanted else negation(value))


def _test(scope: Scope, node: ast.expr) -> Number:
    try:
        return is_true(scope, evaluate(scope, node))
    except Unsupported as error:
        return is_true(scope, scope.refuse(error))


def _take(scope: Scope, name: str) -> Value:
    value = scope.read(name)
    del scope.variables[name]
    return value


def _short_circuit(scope: Scope, node: ast.BoolOp) -> Value:
    result = scope.hidden_name()
    with scope.block() as settled:
        for each in node.values:
            if scope.reachable:
                scope.assign(result, evaluate(scope, each))
            if scope.reachable and each is not node.values[-1]:
                value = is_true(scope, scope.read(result))
                scope.jump(settled, value if isinstance(node.op, ast.Or) else negation(value))
    return _take(scope, result)


def _is_harmless(scope: Scope, node: ast.expr) -> bool:
    """Say whether an expression is cheap and cannot fail, so that it may be computed in vain."""
    match node:
        case ast.BinOp(op=ast.BitAnd()):
            return _is_harmless(scope, node.left) and _is_harmless(scope, node.right)
        case ast.Name() if node.id in scope.names.variables:
            holder, key = scope.names.variables[node.id]
            value = None if key in holder.named else holder.variables.get(key)
            return isinstance(value, Number) and is_numeric(value) and not value.may_be_int
        case ast.Constant():
            return node.value is not None
    return isinstance(node, ast.Name)


def _conditional(scope: Scope, node: ast.IfExp) -> Value:
    simple_test = not isinstance(node.test, ast.BoolOp | ast.UnaryOp)
    if simple_test and _is_harmless(scope, node.body) and _is_harmless(scope, node.orelse):
        test = _test(scope, node.test)
        if test.constant is not None:
            return evaluate(scope, node.body if test.constant else node.orelse)
        return select(scope.out, test, evaluate(scope, node.body), evaluate(scope, node.orelse))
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
        for relation, each in zip(node.ops, node.comparators, strict=True):
            if scope.reachable:
                right = evaluate(scope, each)
                scope.assign(result, _relate(scope, relation, left, right))
                scope.jump(settled, negation(scope.read(result)))
                left = right
    return _take(scope, result)


def _relate(scope: Scope, relation: ast.cmpop, left: Value, right: Value) -> Number:
    if isinstance(relation, ast.Is | ast.IsNot):
        outcome = operators.is_same(scope, left, right)
    elif isinstance(relation, ast.In | ast.NotIn):
        outcome = operators.is_in(scope, left, present(scope.out, right))
    else:
        return operators.relate(scope, SYMBOLS[type(relation)], left, right)
    return negation(outcome) if isinstance(relation, ast.IsNot | ast.NotIn) else outcome


def _attribute(scope: Scope, owner: Value, name: str) -> Value:
    if isinstance(owner, Number) and is_flags(owner.kind) and name == "value":
        return arithmetic.plain(owner)
    if isinstance(owner, Items) and name in owner.fields:
        return owner.items[owner.fields.index(name)]
    if name == "__getitem__" and lists.is_sequence(owner):
        return scope.call(library.item_getter, owner)
    if name in ("get", "__getitem__") and lookups.is_dict(scope, owner):
        return scope.call(library.value_getter if name == "get" else library.item_getter, owner)
    if lookups.lookup_in(scope, owner):
        raise Unsupported(f"`.{name}` of {describe(owner)} cannot be compiled: {FOR_CHANGING}")
    if not (isinstance(owner, Static) and isinstance(owner.thing, ModuleType | type)):
        advice = "use numbers, lists and plain functions"
        raise Unsupported(f"`.{name}` of {describe(owner)} cannot be compiled: {advice}")
    if not hasattr(owner.thing, name):
        raise Unsupported(f"`{owner.thing.__name__}` has no `{name}`")
    return scope.program.memory.lift(getattr(owner.thing, name))


def _callee(scope: Scope, node: ast.expr) -> tuple[Any, list[Value]]:
    """Find the function that a call calls, and its first argument if it is a method."""
    if isinstance(node, ast.Attribute):
        owner = operand(scope, node.value)
        if method := method_for(scope, owner, node.attr):
            return method, [owner]
        callee = _attribute(scope, owner, node.attr)
    else:
        callee = evaluate(scope, node)
    if callee == REFUSED or not isinstance(callee, Static):
        raise Unsupported(f"{describe(callee)} cannot be called")
    function = scope.program.replacement(callee.thing)
    if not scope.program.can_call(function):
        raise call_refusal(ast.unparse(node), function)
    return function, []


def _call(scope: Scope, node: ast.Call) -> Value:
    try:
        function, arguments = _callee(scope, node.func)
    except Unsupported as error:
        scope.refuse(error)
        # The arguments may have obstacles too. Text for a `print` is not worth listing.
        for each in node.args:
            if not isinstance(each, ast.JoinedStr | ast.Starred):
                evaluate(scope, each)
        return REFUSED
    for each in node.args:
        if not isinstance(each, ast.Starred):
            arguments.append(evaluate(scope, each))
        elif isinstance(spread := operand(scope, each.value), Items):
            arguments += spread.items
        elif function is zip and len(node.args) == 1:
            return scope.call(library.transposed, scope.call(library.list_of, spread))
        else:
            raise refusal(each)
    keywords = {each.arg or "**": evaluate(scope, each.value) for each in node.keywords}
    return scope.program.call(scope, function, arguments, keywords)
