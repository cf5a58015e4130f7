"""The code of one WebAssembly function, as it is written."""

from py2048.compilers.calling import FAULT_ADDRESS
from py2048.compilers.translator import binary as op
from py2048.compilers.translator import library
from py2048.compilers.translator.errors import Fault, Place, Unsupported
from py2048.compilers.translator.values import Number, Value, map_numbers, number, numbers_in

MAX_LOCALS = 50_000  # Browsers refuse a function with more.


def truth(value: Value) -> bytes:
    """Make the code that tests whether a number is true. It gives an i32."""
    tested = number(value)
    if tested.kind is float:
        return tested.code + op.float_constant(0) + op.COMPARE_FLOATS["!="]
    return tested.test or tested.code + op.int_constant(0) + op.COMPARE_INTS["!="]


def load_at(address: int, typecode: str = "q") -> bytes:
    return op.I32_CONST + b"\0" + op.access(op.LOAD[typecode], address)


def store_at(address: int, code: bytes, typecode: str = "q") -> bytes:
    return op.I32_CONST + b"\0" + code + op.access(op.STORE[typecode], address)


def add_at(address: int, change: int) -> bytes:
    return store_at(address, load_at(address) + op.int_constant(change) + op.ADD)


def local_set(index: int, code: bytes) -> bytes:
    return code + op.LOCAL_SET + op.unsigned(index)


def local_get(index: int) -> bytes:
    return op.LOCAL_GET + op.unsigned(index)


class Emitter:
    """Collects a function's code. Stores, calls, checks and jumps go in, in Python's order."""

    def __init__(self, faults: list[Fault], places: list[Place]) -> None:
        self.code = bytearray()
        self.locals = bytearray()  # This has the type of each local, parameters first.
        self.depth = 0  # This counts the open blocks.
        self.loop_depth = 0
        # These are pieces of code for earlier positions, which `finish` puts in.
        self.insertions: list[tuple[int, bytes]] = []
        self.faults = faults
        # This has the line being translated in each function, outermost first.
        self.places = places
        self.first_place = len(places)  # The places before this one are those of its first caller.

    def new_local(self, type_: bytes) -> int:
        if len(self.locals) == MAX_LOCALS:
            raise Unsupported("the function is too long to compile")
        self.locals += type_
        return len(self.locals) - 1

    def set_local(self, index: int, value: Number) -> Number:
        """Put a number in a local, and return it as read from there."""
        self.code += local_set(index, value.code)
        return value._replace(code=local_get(index), test=None, parts=None)

    def copy(self, value: Number) -> Number:
        """Compute a number now, out of the reach of later assignments and stores."""
        return self.set_local(self.new_local(value.type), value)

    def keep(self, value: Number) -> Number:
        """Do what `copy` does, except that a constant needs no local."""
        if value.constant is None:
            return self.copy(value)
        return value._replace(code=op.int_constant(value.constant), test=None, parts=None)

    def pin(self, value: Number) -> Number:
        """Make a number cheap to use more than once."""
        is_one_instruction = value.constant is not None or len(value.code) <= 3
        return value if is_one_instruction else self.copy(value)

    def pop(self, expected: Value) -> Value:
        """Take a call's results off the stack."""
        popped = [self.copy(each) for each in reversed(numbers_in(expected))]
        return map_numbers(lambda _: popped.pop(), expected)

    def fail(self, error: type[BaseException], *arguments: str) -> None:
        self.throw(self.fault(error, *arguments))

    def fault(self, error: type[BaseException], *arguments: str) -> Fault:
        return Fault(error, arguments, self.trace())

    def trace(self) -> tuple[Place, ...]:
        """List the calls that led here, innermost first, without the insides of built-ins."""
        return tuple(each for each in reversed(self.places) if each[0] != library.__file__)

    def throw(self, fault: Fault) -> None:
        self.faults.append(fault)
        self.code += store_at(FAULT_ADDRESS, op.int_constant(len(self.faults))) + op.UNREACHABLE

    def fail_if(self, condition: Number, error: type[BaseException], message: str) -> None:
        if condition.constant != 0:
            self.throw_if(condition, self.fault(error, message))

    def throw_if(self, condition: Number, fault: Fault) -> None:
        if condition.constant != 0:
            self.code += truth(condition) + op.IF
            self.throw(fault)
            self.code += op.END

    def finish(self, parameter_count: int, result: Value) -> op.Function:
        results = numbers_in(result)
        for position, code in sorted(self.insertions, reverse=True):
            self.code[position:position] = code
        return op.Function(
            bytes(self.locals[:parameter_count]),
            b"".join(each.type for each in results),
            bytes(self.locals[parameter_count:]),
            bytes(self.code) + b"".join(each.code for each in results),
        )
