"""Operators on integers. Each gives Python's result, or its low bits, or stops the run.

`overflow` says how an operation comes to have a check. An operation that has one chooses between a
signed and an unsigned result: unsigned if it works on a board or packs bits, and otherwise signed.
"""

import operator
from collections.abc import Callable

from py2048.compilers.translator import binary as op
from py2048.compilers.translator import library
from py2048.compilers.translator.arithmetic import (
    ONE,
    ZERO,
    bitwise,
    choose,
    compare,
    monotonic,
    outside,
    to_float,
)
from py2048.compilers.translator.emitter import Emitter, truth
from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.overflow import (
    FITS,
    FITS_SIGNED,
    TOO_WIDE,
    UNCHECKED,
    Source,
    tighten,
)
from py2048.compilers.translator.scope import Scope
from py2048.compilers.translator.values import (
    HIGHEST,
    HIGHEST_UNSIGNED,
    LOWEST,
    IntOrFlags,
    Number,
    anything,
    constant,
    exact,
    inexact,
    integer,
    is_flags,
    ranged,
    real,
)

SMALL_FACTOR = (1 << 31) - 1
MAX_FOLDED_BITS = 4096  # A larger constant is not worked out while translating.
_GROWING: dict[str, tuple[bytes, Callable[[int, int], int]]] = {
    "+": (op.ADD, operator.add),
    "-": (op.SUBTRACT, operator.sub),
    "*": (op.MULTIPLY, operator.mul),
    "<<": (op.SHIFT_LEFT, operator.lshift),
}
_BITWISE = {"&": op.AND, "|": op.OR, "^": op.XOR}


def operate(scope: Scope, symbol: str, left: Number, right: Number) -> Number:
    """Apply a binary operator other than `/` to two integers."""
    if left.numpy or right.numpy:  # NumPy's integers wrap where Python's grow.
        left, right = signed(scope.out, left), signed(scope.out, right)
        return signed(scope.out, _operate(scope, symbol, left, right))
    return _operate(scope, symbol, left, right)


def _operate(scope: Scope, symbol: str, left: Number, right: Number) -> Number:
    if symbol in _BITWISE:
        return _with_flags(scope.out, symbol, left, right, _bitwise(scope, symbol, left, right))
    if symbol in ("<<", ">>"):
        count = scope.out.pin(exact(right))
        scope.out.fail_if(compare("<", count, ZERO), ValueError, "negative shift count")
        count = count._replace(low=max(count.low, 0)) if count.high >= 0 else ZERO
        return _shift_right(left, count) if symbol == ">>" else _grow(scope, symbol, left, count)
    if symbol in ("//", "%"):
        return _floor_divide(scope, symbol, left, right)
    return _power(scope, left, right) if symbol == "**" else _grow(scope, symbol, left, right)


def negative(scope: Scope, value: Number) -> Number:
    return operate(scope, "-", ZERO, value)


def inverse(scope: Scope, value: Number) -> Number:
    if is_flags(value.kind):
        return bitwise("^", value, constant(anything(value.kind).high))._replace(kind=value.kind)
    if value.kind is IntOrFlags:
        raise Unsupported("`~` is unclear on a value that is flags on some paths only: use `int()`")
    return operate(scope, "-", constant(-1), value)


def signed(out: Emitter, value: Number) -> Number:
    """Pass on an integer that fits the signed range, and stop the run at any other."""
    value = exact(value)
    if value.sources:
        tighten(value.sources)
    return within(out, value, LOWEST, HIGHEST)


def within(out: Emitter, value: Number, low: int, high: int) -> Number:
    """Pass on an exact integer that is in a range, and stop the run at any other."""
    if low <= value.low and value.high <= high:
        return value
    value = out.pin(value)
    out.fail_if(outside(value, low, high), Unsupported, TOO_WIDE)
    if value.low > high or value.high < low:
        return ZERO
    return Number(value.code, value.kind, max(value.low, low), min(value.high, high))


def _is_board(value: Number) -> bool:
    """Say whether an exact integer needs its top bit, and no tighter check could change that."""
    return not value.is_signed and not value.sources


def _grow(scope: Scope, symbol: str, left: Number, right: Number) -> Number:
    """Apply `+`, `-`, `*` or `<<`, whose result's low bits come from its operands' low bits."""
    operation, apply = scope.operation(symbol), _GROWING[symbol][1]
    can_fold = symbol != "<<" or right.high <= MAX_FOLDED_BITS
    if left.constant is not None and right.constant is not None and can_fold:
        return constant(apply(left.constant, right.constant))
    if operation.check != UNCHECKED:
        left, right = exact(left), exact(right)
    if not (left.is_exact and right.is_exact):
        bits = left.bits + right.low if symbol == "<<" else min(left.bits, right.bits)
        is_natural = symbol != "-" and min(left.low, right.low) >= 0
        own = frozenset([Source(operation, UNCHECKED)])
        code = _low_bits(symbol, left, right)
        return inexact(code, is_natural, own | _loose_sources(left, right), min(bits, 64))

    ends = [min(end, 65) if symbol == "<<" else end for end in (right.low, right.high)]
    corners = [apply(one, other) for one in (left.low, left.high) for other in ends]
    low, high = min(corners), max(corners)
    if low >= LOWEST and high <= HIGHEST:
        if symbol == "<<":
            return ranged(_low_bits(symbol, left, right), low, high)
        return monotonic(symbol, left, right)

    if _is_board(left) or (_is_board(right) and symbol in ("+", "*")):
        is_unsigned, is_board = low >= 0 or symbol in ("+", "-"), True
    else:
        may_pack = symbol != "-" and not (left.is_signed and right.is_signed)
        packs = may_pack or symbol == "<<" or (symbol == "*" and 16 in (left.high, right.high))
        is_unsigned = packs and low >= 0 and operation.check != FITS_SIGNED
        # Moving bits by whole cells, where they are sure to fit, is how a board is put together.
        is_board = symbol == "<<" and (right.constant or 0) >= 4 and high <= HIGHEST_UNSIGNED
    sources = frozenset() if is_board else frozenset([Source(operation, FITS)])
    if is_unsigned and low >= 0 and high <= HIGHEST_UNSIGNED:
        return Number(_low_bits(symbol, left, right), int, low, high, sources=sources)
    if operation.check == UNCHECKED:
        own = frozenset([Source(operation, UNCHECKED)])
        return inexact(_low_bits(symbol, left, right), low >= 0, own)

    least, most = (0, HIGHEST_UNSIGNED) if is_unsigned else (LOWEST, HIGHEST)
    if not is_unsigned:
        left = signed(scope.out, left)
        right = right if symbol == "<<" else signed(scope.out, right)
    result = _checked(scope.out, symbol, left, right, least, most)
    if low > most or high < least:  # The check always stops the run.
        return ZERO
    result = result._replace(low=max(low, least), high=min(high, most))
    return result if result.is_signed else result._replace(sources=sources)


def _loose_sources(*values: Number) -> frozenset[Source]:
    return frozenset().union(*(each.sources for each in values if not each.is_exact))


def _low_bits(symbol: str, left: Number, right: Number) -> bytes:
    code = left.code + right.code + _GROWING[symbol][0]
    if symbol != "<<":
        return code
    # WebAssembly alone would take the count of a shift modulo 64.
    return choose(compare("<", right, constant(64)), Number(code), ZERO).code


def _checked(
    out: Emitter, symbol: str, left: Number, right: Number, least: int, most: int
) -> Number:
    """Apply an operator, and stop the run unless its result is from `least` to `most`."""
    if (symbol == "*" and left.constant is not None) or (symbol == "+" and left.low < least):
        left, right = right, left
    left, right = out.pin(left), out.pin(right)
    result = out.copy(Number(_low_bits(symbol, left, right), int, least, most))
    if symbol == "<<":
        overflows = compare("!=", _shift_right(result, right), left)
    elif symbol != "*":
        # Adding a negative number must give less, and adding any other must not.
        went_down = compare("<" if symbol == "+" else ">", result, left)
        overflows = compare("!=", went_down, compare("<", right, ZERO))
    elif right.constant is not None and right.constant > 0:
        overflows = outside(left, -(-least // right.constant), most // right.constant)
    else:
        _check_product(out, left, right, most)
        return result
    out.fail_if(overflows, Unsupported, TOO_WIDE)
    return result


def _check_product(out: Emitter, left: Number, right: Number, most: int) -> None:
    """Stop the run if a product's size may pass `most`. Two small factors need no more thought."""
    large = [outside(each, -SMALL_FACTOR, SMALL_FACTOR) for each in (left, right)]
    out.code += truth(bitwise("|", *large)) + op.IF
    product = to_float(left).code + to_float(right).code + op.FLOAT_ARITHMETIC["*"]
    # The margin covers the rounding of the floats.
    overflows = compare(">", Number(product + op.FLOAT_ABS, float), real(most - 2**14))
    out.fail_if(overflows, Unsupported, TOO_WIDE)
    out.code += op.END


def _shift_right(value: Number, count: Number) -> Number:
    if value.constant is not None and count.constant is not None:
        return constant(value.constant >> count.constant)
    if not value.is_exact and value.bits > count.high:
        code = value.code + count.code + op.SHIFT_RIGHT
        return inexact(code, value.low >= 0, value.sources, value.bits - count.high)
    value = exact(value)
    corners = [
        end >> min(n, 64) for end in (value.low, value.high) for n in (count.low, count.high)
    ]
    is_small = compare("<", count, constant(64))
    if value.is_signed:
        code = value.code + choose(is_small, count, constant(63)).code + op.SHIFT_RIGHT
    else:
        shifted = Number(value.code + count.code + op.SHIFT_RIGHT_UNSIGNED)
        code = choose(is_small, shifted, ZERO).code
    return _derived(ranged(code, min(corners), max(corners)), value)


def _derived(result: Number, *operands: Number) -> Number:
    """Give a result that is no larger than its operands their sources, unless one is a board."""
    large = [each for each in operands if each.is_exact and not each.is_signed]
    if result.is_signed or any(map(_is_board, large)):
        return result
    return result._replace(sources=frozenset().union(*(each.sources for each in large)))


def _bitwise(scope: Scope, symbol: str, left: Number, right: Number) -> Number:
    code, sides = left.code + right.code + _BITWISE[symbol], (left, right)
    if None not in (left.constant, right.constant) or (left.is_signed and right.is_signed):
        return bitwise(symbol, left, right)
    bits = min(left.bits, right.bits)
    if symbol == "&":
        naturals = [each for each in sides if each.low >= 0]
        masks = [each for each in naturals if each.is_exact and each.high.bit_length() <= bits]
        if masks:
            return _derived(ranged(code, 0, min(each.high for each in masks)), *masks)
        # Once a side that is not negative is exact, it is a mask for the other.
        sources = _loose_sources(*naturals) or _loose_sources(*sides)
        return inexact(code, bool(naturals), sources, bits)
    is_natural, operation = min(left.low, right.low) >= 0, scope.operation(symbol)
    if not (left.is_exact and right.is_exact):
        return inexact(code, is_natural, _loose_sources(*sides), bits)
    if not is_natural:  # One side may be negative, and the other may need its top bit.
        if operation.check == UNCHECKED:
            return inexact(code, False, frozenset([Source(operation, UNCHECKED)]))
        if any(map(_is_board, sides)):
            left, right = (within(scope.out, each, 0, HIGHEST_UNSIGNED) for each in sides)
        else:
            left, right = (signed(scope.out, each) for each in sides)
    return _derived(bitwise(symbol, left, right), left, right)


def _with_flags(out: Emitter, symbol: str, left: Number, right: Number, result: Number) -> Number:
    if left.kind is int and right.kind is int:
        return result
    result = exact(result)
    # Python would bring a negative result into the range of the flags.
    if result.low < 0:
        result = out.pin(result)
        reason = "flags met a negative number: use `int()` of the flags"
        out.fail_if(compare("<", result, ZERO), Unsupported, reason)
    stays_flags = is_flags(left.kind) and 0 <= result.low <= result.high <= anything(left.kind).high
    return result._replace(kind=left.kind if stays_flags else IntOrFlags)


def _floor_divide(scope: Scope, symbol: str, left: Number, right: Number) -> Number:
    """Apply `//` or `%`. WebAssembly rounds a quotient toward zero, and Python rounds it down."""
    out, divisor = scope.out, right.constant
    if divisor and left.constant is not None:
        return constant(left.constant % divisor if symbol == "%" else left.constant // divisor)
    if divisor and divisor > 0 and divisor.bit_count() == 1:
        if symbol == "%":
            return _bitwise(scope, "&", left, constant(divisor - 1))
        return _shift_right(left, constant(divisor.bit_length() - 1))
    left, right = out.pin(exact(left)), out.pin(exact(right))
    out.fail_if(compare("==", right, ZERO), ZeroDivisionError, "division by zero")
    if left.low >= 0 and right.low >= 0:
        if symbol == "%":
            code = left.code + right.code + op.REMAINDER_UNSIGNED
            return _derived(ranged(code, 0, min(left.high, max(right.high - 1, 0))), left, right)
        code = left.code + right.code + op.QUOTIENT_UNSIGNED
        return _derived(ranged(code, 0, left.high // max(right.low, 1)), left)
    left, right = signed(out, left), signed(out, right)
    rest = out.copy(Number(left.code + right.code + op.REMAINDER))
    signs_differ = compare("<", bitwise("^", rest, right), ZERO)
    rounded_up = bitwise("&", compare("!=", rest, ZERO), signs_differ)
    if symbol == "%":
        code = monotonic("+", rest, choose(rounded_up, right, ZERO)).code
        return ranged(code, min(right.low + 1, 0), max(right.high - 1, 0))
    is_lowest, negates = compare("==", left, constant(LOWEST)), compare("==", right, constant(-1))
    out.fail_if(bitwise("&", is_lowest, negates), Unsupported, TOO_WIDE)
    return monotonic("-", Number(left.code + right.code + op.QUOTIENT), rounded_up)


def _power(scope: Scope, base: Number, exponent: Number) -> Number:
    base, exponent = scope.out.pin(base), scope.out.pin(exact(exponent))
    reason = "a negative power is not an integer: make its base a float, as in `2.0 ** n`"
    scope.out.fail_if(compare("<", exponent, ZERO), Unsupported, reason)
    if exponent.high < 0:
        return ZERO
    exponent = exponent._replace(low=max(exponent.low, 0), kind=int)
    if base.constant is not None and (exponent.constant or MAX_FOLDED_BITS) < MAX_FOLDED_BITS:
        return constant(base.constant**exponent.high)
    if base.constant == 2:
        return _grow(scope, "<<", ONE, exponent)
    if exponent.constant == 2:
        return _grow(scope, "*", base, base)
    power = scope.call(library.integer_power, base._replace(kind=int), exponent)
    return power if isinstance(power, Number) else integer(power)
