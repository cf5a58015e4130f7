"""Turn the translator's WebAssembly into LLVM assembly, instruction by instruction.

Each function takes two more arguments: its thread's memory, and the memory that threads share.
A trap becomes a return, and each caller then finds the number of the fault and returns too.
"""

import bisect
import struct
from collections.abc import Collection

from py2048.compilers.translator import Module
from py2048.compilers.translator import binary as op

_Operand = tuple[str, str]  # An operand is a type and a value, both in LLVM's notation.
_TYPES = {op.I64[0]: "i64", op.F64[0]: "double"}
_ITEMS = {"f": "float", "d": "double"} | {
    typecode: f"i{8 * struct.calcsize(typecode)}" for typecode in "bBhHiIqQ"
}
_LOADS = {opcode: typecode for typecode, opcode in op.LOAD.items()}
_STORES = {opcode: typecode for typecode, opcode in op.STORE.items()}
_SYMBOLS = ("==", "!=", "<", ">", "<=", ">=")

# These map an opcode to the type of its result, and its instruction with {0} and {1} for operands.
_BINARY = {
    **{
        op.COMPARE_INTS[symbol]: ("i1", f"icmp {name} i64 {{0}}, {{1}}")
        for symbol, name in zip(_SYMBOLS, ("eq", "ne", "slt", "sgt", "sle", "sge"), strict=True)
    },
    **{
        op.COMPARE_FLOATS[symbol]: ("i1", f"fcmp {name} double {{0}}, {{1}}")
        for symbol, name in zip(_SYMBOLS, ("oeq", "une", "olt", "ogt", "ole", "oge"), strict=True)
    },
    **{
        op.FLOAT_ARITHMETIC[symbol]: ("double", f"{name} double {{0}}, {{1}}")
        for symbol, name in zip("+-*/", ("fadd", "fsub", "fmul", "fdiv"), strict=True)
    },
    **{
        op.COMPARE_UNSIGNED[symbol]: ("i1", f"icmp {name} i64 {{0}}, {{1}}")
        for symbol, name in zip(_SYMBOLS, ("eq", "ne", "ult", "ugt", "ule", "uge"), strict=True)
    },
    op.ADD: ("i64", "add i64 {0}, {1}"),
    op.SUBTRACT: ("i64", "sub i64 {0}, {1}"),
    op.MULTIPLY: ("i64", "mul i64 {0}, {1}"),
    op.QUOTIENT: ("i64", "sdiv i64 {0}, {1}"),
    op.QUOTIENT_UNSIGNED: ("i64", "udiv i64 {0}, {1}"),
    op.REMAINDER: ("i64", "call i64 @remainder.i64(i64 {0}, i64 {1})"),
    op.REMAINDER_UNSIGNED: ("i64", "urem i64 {0}, {1}"),
    op.AND: ("i64", "and i64 {0}, {1}"),
    op.OR: ("i64", "or i64 {0}, {1}"),
    op.XOR: ("i64", "xor i64 {0}, {1}"),
    op.SHIFT_LEFT: ("i64", "shl i64 {0}, {1}"),
    op.I32_SHIFT_LEFT: ("i64", "shl nuw nsw i64 {0}, {1}"),
    op.SHIFT_RIGHT: ("i64", "ashr i64 {0}, {1}"),
    op.SHIFT_RIGHT_UNSIGNED: ("i64", "lshr i64 {0}, {1}"),
}
_UNARY = {
    op.NOT: ("i1", "xor i1 {0}, true"),
    op.LEADING_ZEROS: ("i64", "call i64 @llvm.ctlz.i64(i64 {0}, i1 false)"),
    op.COUNT_ONES: ("i64", "call i64 @llvm.ctpop.i64(i64 {0})"),
    op.FLOAT_ABS: ("double", "call double @llvm.fabs.f64(double {0})"),
    op.FLOAT_NEGATE: ("double", "fneg double {0}"),
    op.SQUARE_ROOT: ("double", "call double @llvm.sqrt.f64(double {0})"),
    op.CEIL: ("double", "call double @llvm.ceil.f64(double {0})"),
    op.FLOOR: ("double", "call double @llvm.floor.f64(double {0})"),
    op.TRUNCATE: ("double", "call double @llvm.trunc.f64(double {0})"),
    op.NEAREST: ("double", "call double @llvm.rint.f64(double {0})"),
    op.FROM_I32: ("i64", "zext i1 {0} to i64"),
    op.TO_FLOAT: ("double", "sitofp i64 {0} to double"),
    op.UNSIGNED_TO_FLOAT: ("double", "uitofp i64 {0} to double"),
    op.FROM_FLOAT: ("i64", "call i64 @llvm.fptosi.sat.i64.f64(double {0})"),
    op.TO_SINGLE: ("float", "fptrunc double {0} to float"),
    op.FROM_SINGLE: ("double", "fpext float {0} to double"),
    op.FLOAT_BITS: ("i64", "bitcast double {0} to i64"),
}
_PRELUDE = """
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.fptosi.sat.i64.f64(double)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
define internal i64 @remainder.i64(i64 %a, i64 %b) alwaysinline {
  ; The lowest integer over -1 would trap.
  %negates = icmp eq i64 %b, -1
  %divisor = select i1 %negates, i64 1, i64 %b
  %rest = srem i64 %a, %divisor
  ret i64 %rest
}
""" + "".join(
    f"declare double @llvm.{name}.f64(double)\n"
    for name in ("fabs", "sqrt", "ceil", "floor", "trunc", "rint")
)
_MEMORIES = "ptr noalias align 64 %own", "ptr noalias readonly align 64 %shared"


class Lowering:
    """Makes `text`, a module's LLVM assembly. Function number N is called `fN` there."""

    def __init__(self, module: Module, watched: Collection[int]) -> None:
        self.module = module
        self.watched = watched
        self.starts = sorted(module.regions)
        self.picks_tables = False  # This says whether any code chooses its table while running.
        lines = [_PRELUDE]
        # Without `nobuiltin`, LLVM would use its own versions, which may round differently.
        for name in module.imports:
            parameters = ", ".join(["double"] * op.HOST_FUNCTIONS[name])
            lines.append(f"declare double @{name}({parameters}) nobuiltin nounwind memory(none)")
        for index, function in enumerate(module.functions, len(module.imports)):
            lines += _FunctionLowering(self, index, function).lines
        # Each region counts as a type of its own, which tells LLVM that they do not overlap.
        lines.append('!0 = !{!"memory"}')
        for number in range(1, len(self.starts) + 1):
            kind = f'!{{!"region {number}", !0}}'
            lines.append(f"!{number} = !{{{kind}, {kind}, i64 0}}")
        self.text = "\n".join(lines)


def _result_type(function: op.Function) -> str:
    return "{" + ", ".join(_TYPES[each] for each in function.results) + "}"


class _FunctionLowering:
    def __init__(self, whole: Lowering, index: int, function: op.Function) -> None:
        self.whole = whole
        self.code, self.at = function.code, 0
        self.locals = [_TYPES[each] for each in function.parameters + function.locals]
        self.stack: list[_Operand] = []
        # Each open block has two labels here: where a jump to it goes, and where it ends.
        self.blocks: list[tuple[str, str]] = []
        self.names = 0
        result, count = _result_type(function), len(function.parameters)
        parameters = [f"{kind} %p{at}" for at, kind in enumerate(self.locals[:count])]
        linkage = "" if index in whole.module.exports.values() else "internal"
        head = f"define {linkage} {result} @f{index}({', '.join([*_MEMORIES, *parameters])})"
        self.lines = [f"{head} nounwind {{"]
        for at, kind in enumerate(self.locals):
            start = f"%p{at}" if at < count else "zeroinitializer"
            self.lines += [f"%l{at} = alloca {kind}", f"store {kind} {start}, ptr %l{at}"]
        while self.at < len(self.code):
            self._instruction()
        packed = "zeroinitializer"
        for at, (kind, value) in enumerate(self.stack):
            packed = self._value(f"insertvalue {result} {packed}, {kind} {value}, {at}")
        self.lines += [f"ret {result} {packed}", "trap:", f"ret {result} zeroinitializer", "}"]

    def _name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def _value(self, instruction: str) -> str:
        name = self._name()
        self.lines.append(f"%{name} = {instruction}")
        return f"%{name}"

    def _push(self, kind: str, instruction: str) -> None:
        self.stack.append((kind, self._value(instruction)))

    def _pop(self) -> str:
        return self.stack.pop()[1]

    def _number(self, is_signed: bool = False) -> int:
        """Read the next number in the code, which is in the LEB128 encoding."""
        number = shift = 0
        while True:
            byte, self.at = self.code[self.at], self.at + 1
            number, shift = number | (byte & 127) << shift, shift + 7
            if byte < 128:
                return number - (1 << shift) if is_signed and byte & 64 else number

    def _branch(self, target: str, condition: str = "true", following: str = "") -> None:
        following = following or self._name()
        self.lines += [f"br i1 {condition}, label %{target}, label %{following}", f"{following}:"]

    def _instruction(self) -> None:
        size = _SIZES.get(self.code[self.at], 1)
        if self.code[self.at : self.at + 4] == op.COPY_MEMORY:
            size = 4
        opcode, self.at = self.code[self.at : self.at + size], self.at + size
        if opcode == op.LOCAL_GET:
            index = self._number()
            self._push(self.locals[index], f"load {self.locals[index]}, ptr %l{index}")
        elif opcode == op.LOCAL_SET:
            index = self._number()
            self.lines.append(f"store {self.locals[index]} {self._pop()}, ptr %l{index}")
        elif opcode in (op.I64_CONST, op.I32_CONST):
            self.stack.append(("i64" if opcode == op.I64_CONST else "i32", str(self._number(True))))
        elif opcode == op.F64_CONST:
            (bits,) = struct.unpack_from("<Q", self.code, self.at)
            self.stack.append(("double", f"0x{bits:016X}"))
            self.at += 8
        # The address is a constant.
        elif opcode == op.I32_SHIFT_LEFT and self.stack[-2][1].isdigit():
            places = int(self._pop())
            self.stack.append(("i64", str(int(self._pop()) << places)))
        elif opcode in _BINARY:
            right, left = self._pop(), self._pop()
            if opcode in (op.SHIFT_LEFT, op.SHIFT_RIGHT, op.SHIFT_RIGHT_UNSIGNED):
                right = self._value(f"and i64 {right}, 63")
            self._push(_BINARY[opcode][0], _BINARY[opcode][1].format(left, right))
        elif opcode in _UNARY:
            self._push(_UNARY[opcode][0], _UNARY[opcode][1].format(self._pop()))
        elif opcode == op.SELECT:
            condition, other, (kind, one) = self._pop(), self._pop(), self.stack.pop()
            self._push(kind, f"select i1 {condition}, {kind} {one}, {kind} {other}")
        elif opcode[0] in _LOADS or opcode[0] in _STORES:
            self._access(opcode[0])
        elif opcode == op.COPY_MEMORY:
            size_, source, target = self._pop(), self._pop(), self._pop()
            ends = [self._value(f"getelementptr i8, ptr %own, i64 {at}") for at in (target, source)]
            copy = f"@llvm.memmove.p0.p0.i64(ptr {ends[0]}, ptr {ends[1]}, i64 {size_}, i1 false)"
            self.lines.append(f"call void {copy}")
        elif opcode == op.CALL:
            self._call(self._number())
        elif opcode != op.TO_I32:  # TO_I32 needs no code, as addresses stay 64 bits wide.
            self._control(opcode)

    def _control(self, opcode: bytes) -> None:
        if opcode == op.END:
            end = self.blocks.pop()[1]
            self._branch(end, following=end)
        elif opcode in (op.BR, op.BR_IF):
            target = self.blocks[-1 - self._number()][0]
            self._branch(target, self._pop() if opcode == op.BR_IF else "true")
        elif opcode == op.UNREACHABLE:
            self._branch("trap")
        else:
            start, end = self._name(), self._name()
            self.blocks.append(({op.LOOP: start, op.BLOCK: end, op.IF: end}[opcode], end))
            if opcode == op.IF:
                self._branch(end, self._value(f"xor i1 {self._pop()}, true"))
            elif opcode == op.LOOP:
                self._branch(start, following=start)

    def _access(self, opcode: int) -> None:
        whole, (_, offset) = self.whole, (self._number(), self._number())
        stored = self.stack.pop() if opcode in _STORES else None
        address_type, address = self.stack.pop()
        region = bisect.bisect_right(whole.starts, offset)
        start, tag = whole.starts[region - 1], f", !tbaa !{region}"
        # The table is chosen while running, so its start is part of the address.
        if start == 0 and address_type != "i32":
            whole.picks_tables, tag = True, ""
        memory = "%own" if whole.module.regions[start] else "%shared"
        table = self._value(f"getelementptr inbounds i8, ptr {memory}, i64 {offset}")
        place = self._value(f"getelementptr inbounds i8, ptr {table}, i64 {address}")
        typecode = _STORES[opcode] if stored else _LOADS[opcode]
        item = _ITEMS[typecode]
        is_narrow = item in ("i8", "i16", "i32")
        if stored:
            value = self._value(f"trunc i64 {stored[1]} to {item}") if is_narrow else stored[1]
            volatile = "volatile" if start in whole.watched and address.isdigit() else ""
            self.lines.append(f"store {volatile} {item} {value}, ptr {place}{tag}")
            return
        self._push(item, f"load {item}, ptr {place}{tag}")
        if is_narrow:
            extend = "zext" if typecode.isupper() else "sext"
            self._push("i64", f"{extend} {item} {self._pop()} to i64")

    def _call(self, index: int) -> None:
        module = self.whole.module
        if index < len(module.imports):
            name = module.imports[index]
            self._push("double", f"call double @{name}({self._arguments(op.HOST_FUNCTIONS[name])})")
            return
        callee = module.functions[index - len(module.imports)]
        passed = ", ".join(["ptr %own, ptr %shared", self._arguments(len(callee.parameters))])
        result = _result_type(callee)
        packed = self._value(f"call {result} @f{index}({passed.rstrip(', ')})")
        fault = self._value("load i64, ptr %own, !tbaa !1")
        self._branch("trap", self._value(f"icmp ne i64 {fault}, 0"))
        for at, kind in enumerate(callee.results):
            self._push(_TYPES[kind], f"extractvalue {result} {packed}, {at}")

    def _arguments(self, count: int) -> str:
        return ", ".join([" ".join(self.stack.pop()) for _ in range(count)][::-1])


# These opcodes take two bytes. The key is the first.
_SIZES = {each[0]: 2 for each in (op.BLOCK, op.LOOP, op.IF, op.FROM_FLOAT)}
