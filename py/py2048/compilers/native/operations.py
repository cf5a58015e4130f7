"""Python's meaning for the operations where Numba's differs, or where it has none."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, impl_ret_borrowed, iternext_impl, lower_builtin
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import (
    intrinsic,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_model,
)

_INTEGERS = (types.Integer, types.Boolean)


def _same(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    value = context.cast(builder, arguments[0], signature.args[0], signature.return_type)
    return impl_ret_borrowed(context, builder, signature.return_type, value)


@intrinsic
def widen(typing: Any, value: Any) -> Any:
    """A table's entry as a signed 64-bit number: Numba makes floats of mixed signs."""
    if isinstance(value, types.Integer):
        return types.int64(value), _same
    return (types.float64 if isinstance(value, types.Float) else value)(value), _same


@intrinsic
def borrow(typing: Any, value: Any) -> Any:
    """An array that the caller keeps alive, so that passing it around counts no references."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        view = context.make_array(value)(context, builder, arguments[0])
        view.meminfo = cgutils.get_null_value(view.meminfo.type)
        return view._getvalue()

    return value(value), emit if isinstance(value, types.Buffer) else _same


def wrapping(operation: Callable[[Any, Any], Any], instruction: str) -> Any:
    """An operator whose integer result wraps. Numba tells LLVM that it never overflows."""

    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            if isinstance(signature.return_type, types.Integer):
                return getattr(builder, instruction)(*arguments)
            return context.get_function(operation, signature)(builder, arguments)

        if isinstance(left, _INTEGERS) and isinstance(right, _INTEGERS):
            return types.int64(types.int64, types.int64), emit
        signature = typing.resolve_function_type(operation, (left, right), {})
        return signature and (signature, emit)

    return apply


def _shift(value: Any, count: Any, leftward: bool) -> Any:
    """The processor ignores all but six bits of the count, where Python shifts everything out."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        number, places = arguments
        zero, most = places.type(0), places.type(63)
        with cgutils.if_unlikely(builder, builder.icmp_signed("<", places, zero)):
            context.call_conv.return_user_exc(builder, ValueError, ("negative shift count",))
        too_far = builder.icmp_signed(">", places, most)
        if leftward:
            return builder.select(too_far, zero, builder.shl(number, places))
        return builder.ashr(number, builder.select(too_far, most, places))

    if isinstance(value, _INTEGERS) and isinstance(count, _INTEGERS):
        return types.int64(types.int64, types.int64), emit
    return None


@intrinsic
def shift_left(typing: Any, value: Any, count: Any) -> Any:
    return _shift(value, count, leftward=True)


@intrinsic
def shift_right(typing: Any, value: Any, count: Any) -> Any:
    return _shift(value, count, leftward=False)


# Flags are plain integers here, so an integer acts as the set of its bits. `~flags` has far too
# many of those, so sets are cut down to `flag_bits`: all the flags that the program knows of.


def contains(container: Any, item: Any) -> bool:
    return item in container


@overload(contains, jit_options={"forceinline": True})
def _contains(container, item):  # type: ignore[no-untyped-def]
    if isinstance(container, types.Integer):
        return lambda container, item: container & item == item
    return lambda container, item: item in container


def length(container: Any, flag_bits: int) -> int:
    return len(container)


@overload(length, jit_options={"forceinline": True})
def _length(container, flag_bits):  # type: ignore[no-untyped-def]
    if isinstance(container, types.Integer):
        return lambda container, flag_bits: _count_bits(container & flag_bits)
    return lambda container, flag_bits: len(container)


@intrinsic
def _count_bits(typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@overload_attribute(types.Integer, "value")
def _value(flag):  # type: ignore[no-untyped-def]
    return lambda flag: flag


@overload_method(types.Integer, "bit_count")
def _bit_count(number):  # type: ignore[no-untyped-def]
    return lambda number: _count_bits(abs(number))


@overload_method(types.Integer, "bit_length")
def _bit_length(number):  # type: ignore[no-untyped-def]
    return lambda number: 64 - leading_zeros(abs(number))


class _Bits(types.SimpleIteratorType):  # type: ignore[misc]
    """An iterator over the bits of an integer, held as a pointer to those that are left."""

    def __init__(self) -> None:
        super().__init__("bits", types.int64)


@register_model(_Bits)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, cgutils.intp_t.as_pointer())


@intrinsic
def iterable(typing: Any, value: Any, flag_bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, builder.and_(*arguments))

    if isinstance(value, types.Integer):
        return _Bits()(types.int64, types.int64), emit
    return value(value, types.int64), _same


@lower_builtin("iternext", _Bits)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    bits = builder.load(arguments[0])
    lowest = builder.and_(bits, builder.neg(bits))  # negating flips every bit above the lowest
    result.set_valid(cgutils.is_not_null(builder, bits))
    result.yield_(lowest)
    builder.store(builder.xor(bits, lowest), arguments[0])
