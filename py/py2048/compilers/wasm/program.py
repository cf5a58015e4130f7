"""Whole programs: calls between functions, and the entries that the host calls."""

import inspect
import typing
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from py2048.compilers.wasm import binary as op
from py2048.compilers.wasm.arithmetic import compare
from py2048.compilers.wasm.builtins import to_flags
from py2048.compilers.wasm.emitter import (
    DEPTH_ADDRESS,
    EXCHANGE_ADDRESS,
    Emitter,
    add_at,
    load_at,
    local_get,
    store_at,
)
from py2048.compilers.wasm.errors import Fault, Place, Unsupported
from py2048.compilers.wasm.scope import Scope
from py2048.compilers.wasm.sources import definition
from py2048.compilers.wasm.statements import RESULT, Body
from py2048.compilers.wasm.tables import Memory, is_table
from py2048.compilers.wasm.values import (
    NONE,
    Group,
    Number,
    Value,
    anything,
    constant,
    is_flags,
    join,
    map_numbers,
    numbers_in,
    shape,
)

INLINED_SIZE = 1500  # bytes of bytecode, which is some 30 lines
INLINING_BUDGET = 20_000  # bytes of WebAssembly, past which a function takes in only tiny ones
TINY_SIZE = 150
RECURSION_LIMIT = 1000
MOST_ATTEMPTS = 6
MOST_RESULTS = 256
_UNCOMPILED_FLAGS = (
    inspect.CO_VARARGS
    | inspect.CO_VARKEYWORDS
    | inspect.CO_GENERATOR
    | inspect.CO_COROUTINE
    | inspect.CO_ASYNC_GENERATOR
)

_Key = tuple[FunctionType, tuple[Value, ...]]  # a function, and the shapes of its arguments


class Entry(NamedTuple):
    """How the host calls a function: the typecodes of its arguments, and its result's shape."""

    parameters: str
    result: Value


class Module(NamedTuple):
    """A translated program, ready for `Instance`."""

    binary: bytes
    entries: dict[str, Entry]
    tables: list[tuple[int, Any]]  # each buffer, with its address
    faults: list[Fault]


def translate(
    entries: Mapping[str, tuple[Any, ...]],
    replace: Mapping[Any, Any] | None = None,
    writable: Collection[Any] | None = None,
) -> Module:
    """Translate functions and all that they call, or raise `Unsupported`.

    Each entry is a function followed by one item per parameter: `int`, `float` or an IntFlag
    class for one that is passed at each call, or else the object that it always is. A call to a
    key of `replace` becomes a call to its value. If `writable` is given, it lists the only arrays
    that may be written to.
    """
    guesses: dict[_Key, Value] = {}
    for _ in range(MOST_ATTEMPTS):
        program = Program(Memory(writable), replace or {}, guesses)
        try:
            module = program.link(entries)
        except Unsupported as refusal:
            if not program.guessed_wrong:
                raise Unsupported(refusal.reason, tuple(reversed(program.places))) from None
        except RecursionError:
            places = tuple(reversed(program.places))
            raise Unsupported("this is nested too deeply to compile", places) from None
        if not program.guessed_wrong:
            return module
    code = next(reversed(guesses))[0].__code__
    reason = f"`{code.co_name}` does not always return the same kind of value"
    raise Unsupported(reason, ((code.co_filename, code.co_firstlineno),))


@dataclass
class _Callee:
    """A function that is not inlined."""

    index: int
    body: Body
    result: Value | None = None
    finished: bool = False


class Program:
    """One attempt at a translation.

    A recursive call is met before its result's kind is known. That is guessed, and a wrong guess
    is corrected in `guesses` for the next attempt.
    """

    def __init__(
        self, memory: Memory, replace: Mapping[Any, Any], guesses: dict[_Key, Value]
    ) -> None:
        self.memory = memory
        self.places: list[Place] = []
        self.guessed_wrong = False
        self._replace = replace
        self._guesses = guesses
        self._faults: list[Fault] = []
        self._functions: list[op.Function] = []
        self._callees: dict[_Key, _Callee] = {}
        self._active: list[Body] = []
        self._recursive: set[FunctionType] = set()

    def link(self, wanted: Mapping[str, tuple[Any, ...]]) -> Module:
        entries, exports = {}, {}
        for name, (function, *parameters) in wanted.items():
            entries[name] = self._add_entry(self.replacement(function), parameters)
            exports[name] = len(self._functions) - 1
        binary = op.encode_module(self._functions, exports, self.memory.size)
        return Module(binary, entries, self.memory.contents, self._faults)

    def _add_entry(self, function: Any, parameters: list[Any]) -> Entry:
        """Arguments and results pass through memory, where every host keeps all 64 bits."""
        if not self.can_call(function):
            raise Unsupported("only a plain Python function can be compiled")
        out, typecodes = Emitter(self._faults, self.places), ""
        arguments: list[Value] = []
        for parameter in parameters:
            if parameter is int or parameter is float or is_flags(parameter):
                typecode = "d" if parameter is float else "q"
                code = load_at(EXCHANGE_ADDRESS + 8 * len(typecodes), typecode)
                passed = out.copy(Number(code, float if parameter is float else int))
                arguments.append(
                    to_flags(parameter)(out, passed) if is_flags(parameter) else passed
                )
                typecodes += typecode
            else:
                arguments.append(self.memory.lift(parameter))
        result = self.call(out, function, arguments, {})
        numbers = list(numbers_in(result))
        if len(numbers) > MOST_RESULTS or any(map(is_table, numbers)):
            raise Unsupported("a table or a long tuple cannot be returned from compiled code")
        for at, each in enumerate(numbers):
            typecode = "d" if each.kind is float else "q"
            out.code += store_at(EXCHANGE_ADDRESS + 8 * at, each.code, typecode)
        self._functions.append(out.finish(0, NONE))
        return Entry(typecodes, shape(result))

    def replacement(self, function: Any) -> Any:
        is_function = isinstance(function, FunctionType | MethodType)
        return self._replace.get(function, function) if is_function else function

    @staticmethod
    def can_call(function: Any) -> bool:
        plain = function.__func__ if isinstance(function, MethodType) else function
        return isinstance(plain, FunctionType) and not plain.__code__.co_flags & _UNCOMPILED_FLAGS

    def call(
        self, out: Emitter, function: Any, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        """Emit a call to a Python function, and return its result."""
        if isinstance(function, MethodType):
            function, arguments = (
                function.__func__,
                [self.memory.lift(function.__self__), *arguments],
            )
        bound = self._bind(function, arguments, keywords)
        callers = [body.scope.function for body in self._active]
        if function in callers:
            self._recursive.update(callers[callers.index(function) :])
        largest = INLINED_SIZE if len(out.code) < INLINING_BUDGET else TINY_SIZE
        fits = definition(function).size <= largest or not self._active
        if fits and function not in self._recursive:
            return self._translate(Body(Scope(self, out, function), definition(function)), bound)
        return self._call_apart(out, function, bound)

    def _bind(
        self, function: FunctionType, arguments: list[Value], keywords: dict[str, Value]
    ) -> dict[str, Value]:
        code = function.__code__
        if not (keywords or code.co_kwonlyargcount) and len(arguments) == code.co_argcount:
            return dict(zip(code.co_varnames, arguments, strict=False))
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise Unsupported(f"`{function.__name__}` is called wrongly: {error}") from None
        return {
            name: given[name] if name in given else self.memory.lift(parameter.default)
            for name, parameter in signature.parameters.items()
        }

    def _translate(self, body: Body, arguments: dict[str, Value]) -> Value:
        for name, value in arguments.items():
            body.scope.assign(name, value)
        self._active.append(body)
        result = body.translate()
        self._active.pop()
        return result

    def _call_apart(self, out: Emitter, function: FunctionType, bound: dict[str, Value]) -> Value:
        shapes = {name: map_numbers(_as_parameter, value) for name, value in bound.items()}
        key = function, tuple(shapes.values())
        callee = self._callees.get(key) or self._define(key, shapes)
        if callee.result is None:
            callee.result = self._guesses.get(key) or _first_guess(callee.body, self._active)
        passed = [each for value in bound.values() for each in numbers_in(value)]
        if not callee.finished:  # every cycle of calls has one like this, so they alone count
            too_deep = compare(">=", Number(load_at(DEPTH_ADDRESS)), constant(RECURSION_LIMIT))
            out.fail_if(too_deep, RecursionError, "maximum recursion depth exceeded")
            out.code += add_at(DEPTH_ADDRESS, 1)
        out.code += b"".join(each.code for each in passed) + op.CALL + op.unsigned(callee.index)
        result = out.pop(callee.result)
        if not callee.finished:
            out.code += add_at(DEPTH_ADDRESS, -1)
        return result

    def _define(self, key: _Key, shapes: dict[str, Value]) -> _Callee:
        def receive(parameter: Number) -> Number:
            local = local_get(out.new_local(parameter.type))
            return parameter._replace(code=local)

        out = Emitter(self._faults, self.places)
        body = Body(Scope(self, out, key[0]), definition(key[0]))
        callee = self._callees[key] = _Callee(len(self._functions), body)
        self._functions.append(op.Function(b"", b"", b"", b""))
        arguments = {name: map_numbers(receive, value) for name, value in shapes.items()}
        parameter_count = len(out.locals)
        result = self._translate(body, arguments)
        self._functions[callee.index] = out.finish(parameter_count, result)
        if callee.result is None:
            callee.result = map_numbers(lambda each: each._replace(code=b"", test=None), result)
        elif (corrected := _cover(callee.result, shape(result))) != callee.result:
            self._guesses[key], self.guessed_wrong = corrected, True
        callee.finished = True
        return callee


def _as_parameter(value: Number) -> Number:
    """A function is compiled anew for each table that it is given, which keeps its checks few."""
    if is_table(value) and value.constant is not None:
        return value._replace(code=b"")
    return anything(value.kind)


def _cover(guess: Value, actual: Value) -> Value:
    try:
        return shape(join(guess, actual))
    except Unsupported:
        return actual


def _first_guess(body: Body, active: list[Body]) -> Value:
    """What a function returns: by its returns so far, its annotation, or its callees' returns."""
    if not body.definition.returns_value:
        return NONE
    annotation = body.scope.function.__annotations__.get("return")
    for witness in [body] if annotation else active[active.index(body) :]:
        for variables in witness.end.arrivals:
            if not isinstance(result := variables[RESULT], Unsupported):
                return shape(result)
    return _annotated(annotation)


def _annotated(annotation: Any) -> Value:
    if typing.get_origin(annotation) is tuple:
        return Group(tuple(map(_annotated, typing.get_args(annotation))))
    return anything(float if annotation in (float, "float") else int)
