"""Whole programs: calls between functions, and the entries that the host calls."""

import ast
import inspect
import typing
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from py2048.compilers.calling import DEPTH_ADDRESS, EXCHANGE_ADDRESS, Unsigned
from py2048.compilers.translator import binary as op
from py2048.compilers.translator import library, lists, lookups
from py2048.compilers.translator.arguments import bind, bind_closure, check_arguments
from py2048.compilers.translator.arithmetic import compare
from py2048.compilers.translator.builtins import builtin_for, to_flags
from py2048.compilers.translator.conversions import checked, converted, filled, present
from py2048.compilers.translator.emitter import (
    Emitter,
    add_at,
    load_at,
    local_get,
    store_at,
)
from py2048.compilers.translator.errors import UNEXPLAINED, Fault, Place, Unsupported
from py2048.compilers.translator.expressions import Closure
from py2048.compilers.translator.findings import Findings
from py2048.compilers.translator.operators import is_true
from py2048.compilers.translator.scope import Names, Scope
from py2048.compilers.translator.sources import assigned_in, definition, nested_definition
from py2048.compilers.translator.statements import RESULT, Body
from py2048.compilers.translator.tables import Memory
from py2048.compilers.translator.values import (
    HIGHEST_UNSIGNED,
    NONE,
    UNSET,
    Items,
    Maybe,
    Number,
    Value,
    all_exact,
    anything,
    constant,
    describe,
    is_flags,
    is_named_tuple,
    is_numeric,
    is_table,
    join,
    list_kind,
    map_numbers,
    move_to_memory,
    numbers_in,
    sees_variables,
    shape,
    vague,
)

INLINED_SIZE = 1500  # A function is inlined up to this many bytes of bytecode: some 30 lines.
# Past this many bytes of WebAssembly, a function inlines only those up to TINY_SIZE.
INLINING_BUDGET = 20_000
TINY_SIZE = 150
MAX_DEPTH = 1000  # Recursion can go this deep.
MAX_ATTEMPTS = 30
MAX_RESULTS = 256
_UNCOMPILED_FLAGS = (
    inspect.CO_VARARGS
    | inspect.CO_VARKEYWORDS
    | inspect.CO_GENERATOR
    | inspect.CO_COROUTINE
    | inspect.CO_ASYNC_GENERATOR
)

_TAKE_NONE = is_true, lists.append, lookups.position  # Other built-ins have no use for None.

# This is what is known of an entry's argument, by its annotation.
_PASSED: dict[type, Number] = {
    int: anything(int),
    Unsigned: Number(b"", int, 0, HIGHEST_UNSIGNED),
    float: anything(float),
}

# A key is a function, and the shapes of its arguments.
_Key = tuple[FunctionType, tuple[Value, ...]]


class Entry(NamedTuple):
    """How the host calls a function: the typecodes of its arguments, and its result's shape."""

    parameters: str
    result: Value

    @property
    def results(self) -> str:
        """The typecodes of the numbers in the result."""
        return "".join(map(_typecode, numbers_in(self.result)))


class Module(NamedTuple):
    """A translated program."""

    binary: bytes
    entries: dict[str, Entry]
    tables: list[tuple[int, Any]]  # This pairs each table's address with its content.
    faults: list[Fault]
    imports: list[str]  # These are names of functions in `math`.
    # `binary` was made from these. The back end for machine code starts from them too.
    functions: list[op.Function]
    exports: dict[str, int]
    regions: dict[int, bool]  # This maps the address of each region to whether it is writable.
    memory_size: int


def translate(
    entries: Mapping[str, tuple[Any, ...]],
    replace: Mapping[Any, Any] | None = None,
    writable: Collection[Any] | None = None,
    inlines: bool = True,
) -> Module:
    """Translate functions and all that they call, or raise `Unsupported`.

    Each entry is a function followed by one item per parameter: `int`, `Unsigned`, `float` or an
    IntFlag class for one that is passed at each call, or else the object that it always is. A call
    to a key of `replace` becomes a call to its value, and a call to any other function that has the
    attribute `when_compiled` becomes a call to that. If `writable` is given, it lists the only
    arrays that may be written to. Unless it `inlines`, a call stays a call wherever it can.
    """
    findings = Findings()
    for _ in range(MAX_ATTEMPTS):
        findings.begin_attempt()
        program = Program(Memory(writable), replace or {}, findings, inlines)
        try:
            module = program.link(entries)
        except RecursionError:
            raise Unsupported("this is nested too deeply to compile") from None
        reasons = {each.reason for each in program.obstacles}
        if not findings.needs_retry and reasons == {UNEXPLAINED}:
            findings.settle_empty_lists()
        if not findings.needs_retry:
            break
    else:
        program.obstacles.append(Unsupported("a function or a list has no one kind of value"))
    if program.obstacles:
        distinct = {(each.reason, each.places[:1]): each for each in program.obstacles}
        first = program.obstacles[0]
        first.obstacles = list(distinct.values())
        raise first
    return module


@dataclass
class _Callee:
    """A function that is not inlined."""

    index: int
    body: Body
    result: Value | None = None
    finished: bool = False
    obstacles: list[Unsupported] = field(default_factory=list)


class Program:
    """One attempt at a translation. What it finds out too late goes into `findings`.

    For one, a recursive call is met before the kind of its result is known, so that is guessed.
    """

    def __init__(
        self, memory: Memory, replace: Mapping[Any, Any], findings: Findings, inlines: bool
    ) -> None:
        self._inlines = inlines
        self.memory = memory
        self.findings = findings
        self.obstacles: list[Unsupported] = []
        self.allocations = 0
        self._imports = list(findings.imports)
        self._places: list[Place] = []
        self._replace = replace
        self._faults: list[Fault] = []
        self._functions: list[op.Function] = []
        self._callees: dict[_Key, _Callee] = {}
        self._active: list[Body] = []
        self._recursive: set[object] = set()

    def link(self, wanted: Mapping[str, tuple[Any, ...]]) -> Module:
        entries, exports = {}, {}
        for name, (function, *parameters) in wanted.items():
            try:
                entries[name] = self._add_entry(self.replacement(function), parameters)
            except Unsupported as refusal:
                if refusal.reason or not self.obstacles:
                    self.obstacles.append(refusal)
            exports[name] = len(self._imports) + len(self._functions) - 1
        memory, parts = self.memory, (self._imports, self._functions, exports)
        binary = b"" if self.obstacles else op.encode_module(*parts, memory.size)
        return Module(
            binary, entries, memory.contents, self._faults, *parts, memory.regions, memory.size
        )

    def _add_entry(self, function: Any, parameters: list[Any]) -> Entry:
        """Add a function for the host to call. It passes numbers in memory, to keep all 64 bits."""
        if not _is_plain(function):
            raise Unsupported("only a plain Python function can be compiled")
        out, typecodes = Emitter(self._faults, self._places), ""
        scope = Scope(self, out, Names(function, {}), set())
        arguments: list[Value] = []
        for parameter in parameters:
            if isinstance(parameter, type) and (parameter in _PASSED or is_flags(parameter)):
                passed = _PASSED.get(parameter, _PASSED[int])
                typecode = _typecode(passed)
                code = load_at(EXCHANGE_ADDRESS + 8 * len(typecodes), typecode)
                passed = out.copy(passed._replace(code=code))
                arguments.append(
                    to_flags(parameter, scope, passed) if is_flags(parameter) else passed
                )
                typecodes += typecode
            else:
                arguments.append(self.memory.lift(parameter))
        result = all_exact(_never_none(out, self.call(scope, function, arguments, {})))
        numbers = numbers_in(result)
        if len(numbers) > MAX_RESULTS or not all(map(is_numeric, numbers)):
            raise Unsupported("a table, a list or a long tuple cannot be returned to the host")
        for at, each in enumerate(numbers):
            out.code += store_at(EXCHANGE_ADDRESS + 8 * at, each.code, _typecode(each))
        function_code = out.finish(0, NONE)
        start = lists.start_of_call(scope) if self.allocations else b""
        self._functions.append(function_code._replace(code=start + function_code.code))
        return Entry(typecodes, shape(result))

    def replacement(self, function: Any) -> Any:
        while isinstance(function, FunctionType | MethodType) and function in self._replace:
            function = self._replace[function]
        return getattr(function, "when_compiled", function) if _is_plain(function) else function

    def can_call(self, function: Any) -> bool:
        if isinstance(function, Closure) or is_named_tuple(function) or builtin_for(function):
            return True
        return _is_plain(function) and not _is_foreign(function)

    def call(
        self, caller: Scope, function: Any, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        """Emit a call, and return its result."""
        name = getattr(function, "__name__", "this function")
        function = builtin_for(function) or function
        if isinstance(function, Closure):
            return self._call_closure(caller, function, arguments, keywords)
        if is_named_tuple(function):
            return _named_tuple(self.memory, function, arguments, keywords)
        home = getattr(function, "__module__", None)
        if not _is_plain(function) or (_is_ours(home) and home != library.__name__):
            check_arguments(name, function, [caller, *arguments], keywords)
            if function not in _TAKE_NONE:
                arguments = [present(caller.out, each) for each in arguments]
            result: Value = function(caller, *arguments, **keywords)
            return result
        if isinstance(function, MethodType):
            function, arguments = (
                function.__func__,
                [self.memory.lift(function.__self__), *arguments],
            )
        bound = bind(self.memory, function, arguments, keywords)
        if home == library.__name__ and function is not library.remembered:
            origin = caller.names.origin, caller.node
            return self._translate(self._body(caller.out, function, origin), bound)
        callers = [body.scope.identity for body in self._active]
        if function in callers:
            self._recursive.update(callers[callers.index(function) :])
        largest = INLINED_SIZE if len(caller.out.code) < INLINING_BUDGET else TINY_SIZE
        fits = (self._inlines and definition(function).size <= largest) or not self._active
        if sees_variables(Items(tuple(bound.values()))):
            if function in callers:
                raise Unsupported(
                    "a recursive function cannot be given a generator, a range, or a function, dict"
                    " or set that is made while running: pass a list, or a constant"
                )
        elif function in self._recursive or not fits or function is library.remembered:
            return self._call_apart(caller.out, function, bound)
        return self._translate(self._body(caller.out, function), bound)

    def _body(self, out: Emitter, function: FunctionType, origin: typing.Hashable = None) -> Body:
        code = function.__code__
        scope = Scope(
            self, out, Names(function, {}, origin), {*code.co_varnames, *code.co_cellvars}
        )
        scope.identity = function
        return Body(scope, definition(function), function.__name__, code.co_firstlineno)

    def _call_closure(
        self, caller: Scope, closure: Closure, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        node = closure.node
        if any(body.scope.identity is node for body in self._active):
            raise Unsupported(
                "a nested function cannot call itself: move it to the top of the file"
            )
        bound, nested = bind_closure(closure, arguments, keywords), nested_definition(node)
        own = bound.keys() | nested.named.union(*map(assigned_in, nested.body))
        scope = Scope(self, caller.out, closure.names, own)
        scope.identity = node
        name = "lambda" if isinstance(node, ast.Lambda) else node.name
        return self._translate(Body(scope, nested, name, node.lineno), bound)

    def _translate(self, body: Body, arguments: dict[str, Value]) -> Value:
        scope = body.scope
        scope.variables |= dict.fromkeys(self.findings.unset.get(scope.identity, ()), UNSET)
        for name, value in arguments.items():
            scope.assign(name, value)
        self._active.append(body)
        try:
            return lists.with_room_given_back(scope, body.translate)
        finally:
            self._active.pop()

    def _call_apart(self, out: Emitter, function: FunctionType, bound: dict[str, Value]) -> Value:
        bound = {name: all_exact(value) for name, value in bound.items()}
        shapes = {name: map_numbers(_as_parameter, value) for name, value in bound.items()}
        key = function, tuple(shapes.values())
        unfinished = [each for each, callee in self._callees.items() if not callee.finished]
        if key not in self._callees and [each[0] for each in unfinished].count(function) > 2:
            for value in bound.values():  # A list may be longer at each level of recursion.
                if isinstance(value, Items) and value.sites:
                    move_to_memory(value)
        callee = self._callees.get(key) or self._define(key, shapes)
        # A loop that is translated again has dropped these obstacles, so they are listed anew.
        self.obstacles += callee.obstacles
        if callee.result is None:
            callee.result = self.findings.results.get(key) or _first_guess(
                callee.body, self._active
            )
        passed = [each for value in bound.values() for each in numbers_in(value)]
        if not callee.finished:  # Every recursion has a call like this, so only these count depth.
            too_deep = compare(">=", Number(load_at(DEPTH_ADDRESS)), constant(MAX_DEPTH))
            out.fail_if(too_deep, RecursionError, "maximum recursion depth exceeded")
            out.code += add_at(DEPTH_ADDRESS, 1)
        out.code += b"".join(each.code for each in passed) + op.CALL + op.unsigned(callee.index)
        result = checked(out, out.pop(callee.result))
        if not callee.finished:
            out.code += add_at(DEPTH_ADDRESS, -1)
        if any(map(list_kind, numbers_in(Items((result, *bound.values()))))):
            self.allocations += 1
        return result

    def _define(self, key: _Key, shapes: dict[str, Value]) -> _Callee:
        def receive(parameter: Number) -> Number:
            return parameter._replace(code=local_get(out.new_local(parameter.type)))

        out, at = Emitter(self._faults, self._places), len(self._functions)
        callee = self._callees[key] = _Callee(len(self._imports) + at, self._body(out, key[0]))
        self._functions.append(op.Function(b"", b"", b"", b""))
        arguments = {name: map_numbers(receive, value) for name, value in shapes.items()}
        parameter_count = len(out.locals)
        before = len(self.obstacles)
        result = self._translate(callee.body, arguments)
        try:
            result = all_exact(result)
            if sees_variables(result):
                reason = f"`{callee.body.name}` is long or recursive, so it cannot return"
                raise Unsupported(f"{reason} {describe(result)}: return a list or a tuple")
        except Unsupported as refusal:
            result = callee.body.scope.refuse(refusal)
        callee.obstacles = self.obstacles[before:]
        if callee.result is None:
            callee.result = map_numbers(lambda each: each._replace(code=b"", test=None), result)
        elif (corrected := _cover(callee.result, shape(result))) != callee.result:
            self.findings.results[key] = corrected
            self.findings.request_retry()
        else:
            result = filled(callee.result, converted(result, callee.result))
        self._functions[at] = out.finish(parameter_count, result)
        callee.finished = True
        return callee


def _typecode(value: Number) -> str:
    if value.kind is float:
        return "d"
    return "q" if value.is_signed else "Q"


def _is_plain(function: Any) -> bool:
    plain = function.__func__ if isinstance(function, MethodType) else function
    return isinstance(plain, FunctionType) and not plain.__code__.co_flags & _UNCOMPILED_FLAGS


def _named_tuple(
    memory: Memory, kind: Any, arguments: list[Value], keywords: dict[str, Value]
) -> Items:
    left_out = set(kind._fields[len(arguments) :]) - set(keywords)
    defaults = {
        name: memory.lift(default)
        for name, default in kind._field_defaults.items()
        if name in left_out
    }
    try:
        items = kind(*arguments, **keywords, **defaults)
    except TypeError:
        raise Unsupported(f"`{kind.__name__}` takes {', '.join(kind._fields)}") from None
    return Items(tuple(items), fields=kind._fields)


def _is_ours(module: str | None) -> bool:
    return (module or "").startswith(__name__.rpartition(".")[0])


def _is_foreign(function: Any) -> bool:
    """Say whether a function is from a library whose code would only give confusing refusals."""
    return (function.__module__ or "").partition(".")[0] in ("random", "numpy", "copy")


def _never_none(out: Emitter, value: Value) -> Value:
    if isinstance(value, Items):
        return Items(tuple(_never_none(out, item) for item in value.items), fields=value.fields)
    return _never_none(out, present(out, value)) if isinstance(value, Maybe) else value


def _as_parameter(value: Number) -> Number:
    """Forget all of an argument but its kind. A table stays known, which saves index checks."""
    if is_table(value) and value.constant is not None:
        return value._replace(code=b"")
    return vague(value)


def _cover(guess: Value, actual: Value) -> Value:
    try:
        return shape(all_exact(join(guess, actual)))
    except Unsupported:
        return actual


def _first_guess(body: Body, active: list[Body]) -> Value:
    """Guess a function's result by its returns so far, its annotation, or its callees' returns."""
    if not body.definition.returns_value:
        return NONE
    annotation = body.scope.names.function.__annotations__.get("return")
    for witness in [body] if annotation else active[active.index(body) :]:
        for arrival in witness.end.arrivals:
            if not isinstance(result := arrival.variables[RESULT], Unsupported):
                return shape(all_exact(result))
    return _annotated(annotation)


def _annotated(annotation: Any) -> Value:
    if typing.get_origin(annotation) is tuple:
        return Items(tuple(map(_annotated, typing.get_args(annotation))))
    return anything(float) if annotation in (float, "float") else vague(constant(0))
