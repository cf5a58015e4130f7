"""Generated programs must do in each back end just what they do in the interpreter, or stop."""

import traceback

import pytest

from compiled_functions import Running
from py2048.compilers.calling import Unsigned
from py2048.compilers.translator import Unsupported, translate
from py2048.compilers.translator import program as program_module
from py2048.compilers.translator.overflow import MIXED_SIGNS, TOO_WIDE
from subset_programs import ARRAYS, Writer, load, load_oracle

ERRORS = (ArithmeticError, ValueError, IndexError)
STOPS = TOO_WIDE, "a float is too large for a 64-bit integer", "an integer is too large to treat"
STOPS += (MIXED_SIGNS, "flags met a negative number")


def outcome(filename, function, *arguments):
    """A result, exact to the sign of zero, or an error and its line."""
    try:
        whole, real, other = function(*arguments)
    except ERRORS as error:
        frames = traceback.extract_tb(error.__traceback__)
        return type(error), [frame.lineno for frame in frames if frame.filename == filename][-1:]
    return int(whole), repr(real), int(other)


def compare_with_interpreter(writer, source, as_machine_code, calls=12):
    """Returns how many calls gave a result, as opposed to an error or a stop."""
    names, oracle = load(source), load_oracle(source)
    second = Unsigned if writer.has_boards else int
    try:
        module = translate({"main": (names["main"], int, second, float, names["Side"])})
    except Unsupported as refusal:
        assert all(each.reason.startswith(STOPS) for each in refusal.obstacles), source
        return 0
    running = Running(module, as_machine_code)
    used = [name for name in ARRAYS if id(names[name]) in running.addresses]
    results = 0
    for _ in range(calls):
        *numbers, flags = writer.arguments()
        try:
            got = outcome(names["__file__"], running.call, "main", *numbers, flags)
        except Unsupported as stop:
            assert stop.reason.startswith(STOPS) and stop.line_in(names["__file__"]), source
            for name in used:
                running.pull(names[name])
                oracle[name][:] = names[name]
            continue
        expected = outcome(oracle["__file__"], oracle["main"], *numbers, oracle["Side"](flags))
        assert got == expected, f"arguments {numbers, flags}\n{source}"
        for name in used:
            running.pull(names[name])
            assert repr(names[name]) == repr(oracle[name]), source
        results += len(got) == 3
    return results


def compare_program(seed, as_machine_code):
    writer = Writer(seed, is_everyday=seed % 2, has_boards=seed % 5 == 0)
    return compare_with_interpreter(writer, writer.program(), as_machine_code)


def compare_arithmetic(seed, as_machine_code):
    writer = Writer(seed, is_everyday=False, has_boards=True)
    return compare_with_interpreter(writer, writer.arithmetic(), as_machine_code, calls=30)


@pytest.mark.parametrize("inlining", [False, True])
@pytest.mark.parametrize("batch", range(4))
def test_generated_programs(batch, inlining, monkeypatch):
    monkeypatch.setattr(program_module, "INLINED_SIZE", 10**6 if inlining else 0)
    first = 1000 * batch + 500 * inlining
    results = sum(compare_program(seed, False) for seed in range(first, first + 20))
    assert results > 50, "many calls should get to the end"


def test_generated_programs_as_machine_code():
    assert sum(compare_program(seed, True) for seed in range(9000, 9016)) > 40


@pytest.mark.parametrize(("as_machine_code", "programs"), [(False, 600), (True, 60)])
def test_generated_arithmetic_on_boards_and_huge_numbers(as_machine_code, programs):
    results = sum(compare_arithmetic(seed, as_machine_code) for seed in range(programs))
    assert results > 12 * programs
