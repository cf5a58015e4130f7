"""The subset's edges, one by one: what is compiled, what is refused and how errors come out."""

import array
import linecache
import textwrap
import traceback

import pytest

from compiled_functions import Running
from everyday_python import EVERYDAY
from py2048.compilers.translator import Unsupported, library, program, translate
from subset_programs import PRELUDE, load


def build(source, as_machine_code=False):
    """The globals of the source, and its `f` compiled."""
    names = load(textwrap.dedent(source).lstrip("\n") + "\n" + PRELUDE)
    module = translate({"f": (names["f"], int)})
    instance = Running(module, as_machine_code)
    return names, lambda *arguments: instance.call("f", *arguments)


SAME_AS_PYTHON = {
    "recursion": "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)",
    "recursion to a float, unannotated": """
        def f(n):
            if n > 0:
                return 0.5 * f(n - 1)
            return 1.0""",
    "recursion to a tuple": """
        def f(n) -> tuple[int, float]:
            if n > 0:
                count, total = f(n - 1)
                return count + 1, total + 0.25
            return 0, 0.0""",
    "mutual recursion": """
        def f(n):
            best = 0.0
            for step in (1, 2):
                best = max(best, g(n - step))
            return best
        def g(n):
            if n <= 0:
                return 1.5
            return f(n) + 1""",
    "recursion to flags": """
        def f(n):
            if n > 0:
                return f(n - 1) ^ Side.B
            return Side.A""",
    "defaults and keywords": """
        def g(a, b=2, *, c=3): return a * 100 + b * 10 + c
        def f(n): return g(n) + g(b=n, a=1) + g(1, c=n)""",
    "closures and functions as arguments": """
        def twice(g, n): return g(g(n))
        def adder(k): return lambda n: n + k
        add = adder(5)
        def f(n): return twice(add, n)""",
    "lambdas that share a line": "g, f = (lambda n: n + 1), (lambda n: g(n) * 2)",
    "class and static methods": """
        class K:
            SIZE = 7
            @classmethod
            def g(cls, n): return n * cls.SIZE
            @staticmethod
            def h(n): return n + 1
        def f(n): return K.h(K.g(n))""",
    "tables as arguments": """
        def total(table, n): return 0 if n < 0 else table[n % len(table)] + total(table, n - 1)
        def f(n): return total(WORDS, n) + total(BYTES, n)""",
    "a grid of weights": """
        W = [[row * 4.5 + column for column in range(20)] for row in range(20)]
        def f(n): return W[n][-n]""",
    "a tuple of tables": """
        import array as a
        BOTH = a.array("i", [1, 2, 3]), a.array("i", [-4, -5])
        def f(n): return BOTH[n & 1][-1] + len(BOTH[n & 1])""",
    "short circuits skip errors": "def f(n): return n != 0 and 10 // n or n > 9 > 1 // 0",
    "effects in order": """
        def bump():
            LONGS[0] += 1
            return LONGS[0]
        def f(n): return LONGS[0] * 100 + bump() * 10 + LONGS[0], 0 < bump() < bump()""",
    "a variable changes kind": """
        def f(n):
            n = n / 2
            return n""",
    "flags or zero": """
        def f(n):
            best = 0
            for _ in range(n):
                best = Side.B
            return best""",
    "flags with an `in` of their own": """
        import enum
        class Odd(enum.IntFlag):
            A = 1
            def __contains__(self, other): return other % 2
        def f(n): return n in Odd.A""",
    "loops nested too deep to unroll": "def f(n):\n"
    + "".join(" " * depth + f"for v{depth} in (n & 1, 2, 3, 5):\n" for depth in range(1, 8))
    + "        n = (n * 3 + v1 - v4 * v7) % 9973\n return n",
    "a loop that must run": """
        def f(n):
            for i in range(3):
                last = i + n
            return last, i""",
    "the range is fixed at the start": """
        def f(n):
            total = 0
            for i in range(n):
                n += 1
                i += 5
                total += i
            return total""",
    "None": """
        def g(n, extra=None): return n if extra is None else n + extra
        def f(n): return g(n) + g(n, 4), max(float("-inf"), -math.inf, n / 1)""",
}


both_back_ends = pytest.mark.parametrize("as_machine_code", [False, True], ids=["wasm", "llvm"])


@both_back_ends
@pytest.mark.parametrize("name", SAME_AS_PYTHON | EVERYDAY)
def test_means_what_python_means(name, as_machine_code):
    names, compiled = build((SAME_AS_PYTHON | EVERYDAY)[name], as_machine_code)
    assert [compiled(n) for n in range(9)] == [names["f"](n) for n in range(9)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("n = [i for i in {n, 8}]", "loop over `sorted()`"),
        ("n = max({1, 8}, key=abs)", "loop over `sorted()`"),
        ("seen = set(); seen.add(n)", "`.add` of a set cannot be compiled: make it in one go"),
        ("n = len({1} | {n})", "a set is used where only a number"),
        ("both = {1, 2}; n = both[0]", "a set cannot be indexed"),
        ("n = {1: 2}.values()[0]", "a view of a dict cannot be indexed"),
        ("n = [{1: i} for i in range(n)][0][1]", "a dict cannot be kept in a list"),
        ("n = [range(i) for i in range(n)]", "a range cannot be kept in a list"),
        ("any((m := i) for i in SHORT); n = m", "`m` is set by `:=` in a generator"),
        ("print(n)", "`print()`"),
        ("n = hash(SHORT)", "`hash()`"),
        ("seen = {}; seen[n] = 1", "changing a dict"),
        ("seen = {1: 2}; seen[1] += n", "changing a dict"),
        ("n = 'a' * n", "a str is used"),
        ("n = WORDS[1:]", "a slice"),
        ("n = 1.5 & n", "needs integers"),
        ("n = WORDS[1 if n else 0.5]", "needs an integer"),
        ("n = 1 if n else (1, 2)", "an integer on one path and a tuple of 2"),
        ("g = (i for i in SHORT); n = sum(g) + sum(g)", "only once"),
        ("NESTED_LIST[0].append(n)", "is a constant"),
        ("n = float(0x10000000000000000)", "64 bits"),
        ("n = missing", "`missing` is not defined"),
        ("n = 1 in n", "needs flags"),
        ("n = ~(Side.A if n else 0)", "flags on some paths"),
        ("n = n is 1000 + n", "needs flags"),
        ("LONG[0] = n", "is a constant"),
        ("a, b = SHORT", "3 values are unpacked into 2"),
        ("a, *b = SHORT", "unpacking with `*`"),
        ("n = f(1, 2)", "called wrongly"),
        ("n = round(0.5, n)", "`round` cannot be compiled with these arguments"),
        ("n = sum((x for x in (1, n)) if n else [n])", "put `list"),
        ("n = n.real", "`.real`"),
        ("n = SHORT == 1", "a tuple of 3"),
        ("for i in n: pass", "a loop over an integer"),
        ("global other", "`global`"),
        ("import os", "`import`"),
        ("def g(*more): pass", "a nested function cannot have `*`"),
        ("with n: pass", "`with`"),
        ("raise ValueError(n)", "constant string"),
    ],
)
def test_refusals_name_the_line_and_the_reason(line, reason):
    with pytest.raises(Unsupported) as caught:
        build(f"def f(n):\n    n += 1\n    {line}\n    return n")
    assert reason in caught.value.reason
    assert str(caught.value).startswith("line 3: ")


def test_a_variable_of_two_kinds_is_refused_where_it_is_read():
    with pytest.raises(Unsupported, match=r"line 5: `total` is an integer on one path and a tuple"):
        build("def f(n):\n  total = 0\n  while n:\n    total = n, n\n  return total")


def test_every_obstacle_is_listed_once_with_its_line_and_advice():
    with pytest.raises(Unsupported) as caught:
        build("""
        import random
        def g(n):
            return str(n)
        def f(n):
            seen = {}
            for i in (1, 2, 3):
                seen[i] = g(i) + len(seen)
                if i > len(seen):
                    print(f"{i}", random.random())
            try:
                return sum(each for each in bytes(SHORT))
            except KeyError:
                pass""")
    found = [(each.places[0][1], each.reason) for each in caught.value.obstacles]
    assert [(line, reason.split(" cannot")[0]) for line, reason in found] == [
        (3, "`str()`"),
        (7, "changing a dict"),
        (9, "`print()`"),
        (9, "`random.random()`"),
        (10, "`try`"),
        (11, "`bytes()`"),
    ]
    assert all(reason.partition(": ")[2] for _, reason in found) and "random_below" in found[3][1]


def test_a_function_that_is_not_inlined_cannot_return_what_needs_its_variables(monkeypatch):
    monkeypatch.setattr(program, "INLINED_SIZE", 0)
    with pytest.raises(Unsupported, match="`g` is long or recursive, so it cannot return a dict"):
        build("def g(n): return {1: n}\ndef f(n): return g(n)[1]")


def test_a_sum_that_numpys_floats_would_round_differently_is_refused(monkeypatch):
    monkeypatch.setattr(library, "SUMS_ARE_COMPENSATED", True)  # It is so from Python 3.12 on.
    _, compiled = build("""
        import numpy as np
        W = np.array([0.1, 0.5])
        def f(n): return sum(W[n] for _ in range(10))""")
    assert compiled(1) == 5.0
    with pytest.raises(Unsupported, match="add them up in a loop"):
        compiled(0)


def test_a_global_declared_where_nothing_runs_is_still_a_global():
    with pytest.raises(Unsupported, match="line 3: `SHORT` belongs outside"):
        build("def f(n):\n  if False: global SHORT\n  SHORT = n")


def test_a_refusal_in_another_file_leads_back_to_the_caller():
    names = load("import textwrap\ndef f(n):\n    return textwrap.dedent(n)")
    with pytest.raises(Unsupported) as caught:
        translate({"f": (names["f"], int)})
    assert caught.value.places[0][0] == textwrap.__file__
    assert caught.value.line_in(names["__file__"]) == 3


def test_a_function_without_source_is_refused():
    with pytest.raises(Unsupported, match="source"):
        translate({"f": (eval("lambda n: n"), int)})


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("return 1 // n", ZeroDivisionError),
        ("return 1 % n", ZeroDivisionError),
        ("return 1.5 / n", ZeroDivisionError),
        ("return 1 << n - 1", ValueError),
        ("return BYTES[n + 5]", IndexError),
        ("return BYTES[n - 6]", IndexError),
        ("return ()[n]", IndexError),
        ("BYTES[0] = n + 128", OverflowError),
        ("return int(math.inf * n)", ValueError),
        ("return int(math.inf + n)", OverflowError),
        ("return math.sqrt(n - 1)", ValueError),
        ("assert n, 'no'", AssertionError),
        ("raise KeyError('mine')", KeyError),
        ("return g(n)", RecursionError),
        ("n = later; later = 1", UnboundLocalError),
        ("return max(i for i in range(n))", ValueError),
        ("return [i for i in range(n)][0]", IndexError),
        ("return list(range(n)).pop()", IndexError),
        ("return [1, 2].index(n)", ValueError),
        ("return {1: 2}[n]", KeyError),
        ("return {i: i for i in range(n)}[0]", KeyError),
        ("a, b = range(n)", ValueError),
        ("return next(i for i in range(n))", StopIteration),
        ("return 1.5 % n", ZeroDivisionError),
    ],
)
@both_back_ends
def test_errors_come_with_their_line_and_the_next_call_works(line, error, as_machine_code):
    source = f"def g(n):\n  {line}\ndef f(n):\n  if not n:\n    g(n)\n  return 7"
    names, compiled = build(source, as_machine_code)
    with pytest.raises(error):
        names["f"](0)
    with pytest.raises(error) as caught:
        compiled(0)
    frames = traceback.extract_tb(caught.tb)
    assert [each.lineno for each in frames if each.filename == names["__file__"]][-1] == 2
    assert compiled(1) == 7


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("if n: return 1", "returned None"),
        ("return 2 ** (n - 1)", "negative power"),
        ("return (n + 2**53 + 1) / 3", "too large to treat as a float"),
        ("return n + 2**53 + 1 > 0.5", "too large to treat as a float"),
        ("return int(1e19 + n)", "too large for a 64-bit"),
        ("return Side(n + 8)", "outside 0 to 7"),
        ("return Side.A | n - 1", "negative"),
        ("return (0.5 if n else n + 2**53 + 1) > 0", "too large to treat as a float"),
        ("return (0.5 if n else 2**52 + 1) * 3", "too large to treat as a float"),
        ("return (1 if n else None) + 1", "None is used as a value"),
        ("return math.log2(n)", "no finite result"),
        ("return (n - 8.0) ** 0.5", "no finite result"),
        ("return len([0] * (n + 2**23))", "lists took more than"),
    ],
)
def test_what_only_running_can_reveal_is_refused_then(line, reason):
    names, compiled = build(f"def f(n):\n  {line}")
    with pytest.raises(Unsupported, match=reason) as caught:
        compiled(0)
    assert caught.value.line_in(names["__file__"]) == 2


@pytest.mark.parametrize("typecode", "bBhHiIlLqQfd")
def test_arrays_keep_their_contents_between_calls(typecode):
    table = array.array(typecode, [1, 2, 3])
    names = load("def f(table, n):\n    table[n] += table[-1]")
    instance = Running(translate({"f": (names["f"], table, int)}))
    assert instance.call("f", 0) is None
    instance.call("f", 0)
    assert list(table) == [1, 2, 3]
    instance.pull(table)
    assert list(table) == [7, 2, 3]
    table[2] = 50
    instance.push(table)
    instance.call("f", 1)
    instance.pull(table)
    assert list(table) == [7, 52, 50]


def test_writes_can_be_confined_to_some_arrays():
    names = load(f"{PRELUDE}\ndef f(table): table[0] = 1")
    translate({"f": (names["f"], names["WORDS"])}, writable=[names["WORDS"]])
    with pytest.raises(Unsupported, match="is a constant"):
        translate({"f": (names["f"], names["BYTES"])}, writable=[names["WORDS"]])


def test_a_function_whose_file_has_changed_since_it_was_run_is_refused():
    names = load("def f(n): return n + 1")
    linecache.cache[names["__file__"]][2][0] = "def f(n): return n + 2"
    with pytest.raises(Unsupported, match="has changed since it was run"):
        translate({"f": (names["f"], int)})


def test_a_function_can_be_replaced():
    names = load("def slow(n): return len(str(n))\ndef quick(n): return 2\nf = lambda n: slow(n)")
    module = translate({"f": (names["f"], int)}, replace={names["slow"]: names["quick"]})
    assert Running(module).call("f", 12345) == 2


@pytest.mark.parametrize(
    ("expression", "checks"),
    [("WORDS[n & 15] << (n & 31)", 0), ("WORDS[n & 31]", 1), ("n // (n % 7 + 1) >> n", 1)],
)
def test_checks_are_left_out_only_where_they_cannot_fail(expression, checks):
    names = load(f"{PRELUDE}\ndef f(n): return {expression}")
    assert len(translate({"f": (names["f"], int)}).faults) == checks
