"""Random programs in the translator's subset, and the interpreter as their oracle."""

import ast
import itertools
import linecache
import random

_numbers = itertools.count()

PRELUDE = """\
import math
from array import array
from enum import IntFlag

class Side(IntFlag):
    A = 1
    B = 2
    C = 4

BYTES = array("b", [5, -7, 0, 127, -128])
WORDS = array("H", range(0, 64000, 4000))
LONGS = array("q", [1, -(2**63), 2**63 - 1, 12345])
BOARDS = array("Q", [2**64 - 2, 5])
REALS = array("d", [0.5, -2.25, 1e300])
SINGLES = array("f", [0.1, 3.0])
SHORT = (3, -1, 64)
LONG = tuple(range(-9, 90, 5))
NESTED = ((1, 2), (3, 4), (5, 6))
NESTED_LIST = [[1, 2], [3]]
"""
ARRAYS = ["BYTES", "WORDS", "LONGS", "REALS", "SINGLES"]
EDGES = [0, 1, -1, 2, 3, -3, 7, 15, 63, 64, 65, 255, 2**31, 2**32 - 1, 2**53, 2**63 - 1, -(2**63)]
HUGE = [2**63, 2**64 - 1, 2**64, 10**19, -(2**63) - 1, 0x9E3779B97F4A7C15]


def load(source, tree=None, **names):
    """Run source as a module whose text the translator can find. Returns its globals."""
    filename = f"<program {next(_numbers)}>"
    linecache.cache[filename] = len(source), None, source.splitlines(True), filename
    names |= {"__file__": filename, "__name__": "program"}
    exec(compile(tree or source, filename, "exec"), names)
    return names


class _Bounding(ast.NodeTransformer):
    """Caps the count of a left shift, so that no number takes up all of memory.

    Any value that a shift by the cap leaves differs from the true one only above bit 500.
    """

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.LShift):
            node.right = ast.Call(ast.Name("min", ast.Load()), [node.right, ast.Constant(500)], [])
        return node


def load_oracle(source):
    return load(source, ast.fix_missing_locations(_Bounding().visit(ast.parse(source))))


class Writer:
    """Writes functions of (a, b, x, s): two integers, a float and some flags."""

    def __init__(self, seed, is_everyday=True, has_boards=False):
        """An everyday program has lists and None. With boards, `b` is an unsigned integer."""
        self.random = random.Random(seed)
        self.is_everyday = is_everyday
        self.has_boards = has_boards
        self.functions = []

    def program(self):
        text = PRELUDE
        for name in ("first", "second", "main"):
            lines = ["c, d, y = 1, a & 15, 0.5", *self.block(2, False), "return " + self.result()]
            if self.is_everyday:
                lines.insert(0, "items, maybe, mixed = [b & 7, 3], None, 0")
            text += f"def {name}(a, b, x, s):\n" + "".join(f"    {line}\n" for line in lines)
            self.functions.append(name)
        return text

    def arithmetic(self):
        """A short function whose integers often need more than 64 bits on the way."""
        lines = ["c, d = a & 0xFFFF, b >> 4"]
        for _ in range(self.random.randint(1, 3)):
            name, head = self.pick(*"cd"), self.pick("", "", "for _ in range(a & 3): ", "if $w: ")
            line = f"{head}{name} {self.pick('=', '=', '+=', '^=', '*=', '|=')} $w"
            lines.append(self.fill(3, line))
        masks = "", "", " & 0xFFFFFFFFFFFFFFFF", " >> 40 & 0xFFFFFF", " >> 40 & 0x1FFFFFF", " % 9"
        ends = self.fill(2, "c", "d", "$w"), self.pick("x", "x", "float(c)"), self.pick(*"cd")
        lines.append(f"return ({ends[0]}){self.pick(*masks)}, {ends[1]}, {ends[2]}{masks[2]}")
        return PRELUDE + "def main(a, b, x, s):\n" + "".join(f"    {line}\n" for line in lines)

    def wide(self, depth):
        if depth <= 0 or self.random.random() < 0.2:
            return self.pick(*"aabbbccdd", *"abcd", "1", "16", f"({self.pick(*EDGES, *HUGE)})")
        return self.fill(
            depth,
            *(f"($w {symbol} $w)" for symbol in "++--**&&|^"),
            *(f"($w {symbol} {n})" for symbol in ("<<", ">>") for n in (1, 4, 60, "(a & 127)")),
            *(f"($w {symbol} {n})" for symbol in ("//", "%") for n in (7, -3, 2**64, "($w | 1)")),
            *(f"int($w {symbol} $w)" for symbol in ("<", "<=", "==", ">")),
            *("(-$w)", "(~$w)", "abs($w)", "min($w, $w)", "max($w, $w)", "($w if $w else $w)"),
            *("($w).bit_length()", "($w).bit_count()", "($w ** (a & 3))", "[$w, $w][a & 1]"),
            *("($w & 0xFFFFFFFFFFFFFFFF)", "($w & 255)", "BOARDS[a & 1]", "sum([$w, $w])"),
        )

    def pick(self, *forms):
        return self.random.choice(forms)

    def fill(self, depth, *forms):
        """One of the forms, with an integer for $i, a float for $f, a test for $t, flags for $s.

        $l is a new list of small integers, and $w an integer that may be huge.
        """
        makers = {"i": self.integer, "f": self.real, "t": self.test, "s": self.flags}
        makers |= {"l": self.small_list, "w": self.wide}
        head, *parts = self.random.choice(forms).split("$")
        return head + "".join(makers[part[0]](depth - 1) + part[1:] for part in parts)

    def result(self):
        return self.fill(3, "$i, $f, c ^ d")

    def integer(self, depth):
        if depth <= 0 or self.random.random() < 0.15:
            small = self.random.randrange(-4, 17)
            return self.pick(*"abcdabcd", f"({small})", f"({self.random.choice(EDGES)})")
        if self.functions and self.random.random() < 0.04:
            return self.pick(*self.functions) + self.fill(depth, "($i, $i, $f, $s)[0]")
        if self.is_everyday and self.random.random() < 0.12:
            return self.fill(
                depth,
                *(
                    "sum($l)",
                    "len($l)",
                    "max($l, default=$i)",
                    "min($l, key=lambda v: v % 3, default=c)",
                ),
                *("sum(v * w for v, w in zip($l, reversed($l)))", "$l.count($i & 3)", "items[-1]"),
                *(
                    "int(any(v > c for v in $l))",
                    "int(all($l))",
                    "int($l < $l)",
                    "int($i & 7 in $l)",
                ),
                *(
                    "(c if maybe is None else maybe)",
                    "(maybe or $i)",
                    "int(maybe == c)",
                    "int(mixed)",
                ),
                *("max((v & 3, at) for at, v in enumerate($l + [1]))[1]", "int($l == items)"),
            )
        if self.random.random() < 0.06:  # likely to fail
            risky = "($i // $i)", "($i % $i)", "($i << $i)", "($i >> $i)", "BYTES[$i]", "int($f)"
            return self.fill(depth, *risky, "SHORT[$i]", "round($f)", "(a, b, 7)[$i]")
        return self.fill(
            depth,
            *(f"($i {symbol} $i)" for symbol in "+-*&|^"),
            *(f"($i {symbol} ($i | 1))" for symbol in ("//", "%")),
            *(f"($i {symbol} {n})" for symbol in ("//", "%") for n in (8, 10, -4)),
            *(f"($i {symbol} ($i & {n}))" for symbol in ("<<", ">>") for n in (7, 63, 127)),
            *("($i & 255)", "($i ** ($i & 7))", "(2 ** ($i & 127))", "divmod($i, $i | 1)[1]"),
            *("(-$i)", "(~int($i))", "abs($i)", "min($i, $i)", "max($i, $i, $i)", "int($t)"),
            *("($i if $t else $i)", "($i and $i)", "($i or $i or $i)", "(c if $t else d + 1)"),
            *("WORDS[$i & 15]", "BYTES[$i % 10 - 5]", "LONGS[$i % 4]", "LONG[$i % 20]"),
            *("WORDS[($i & 7) + 5]", "LONG[3 + $i % 16]", "BYTES[($i & 3) + 2]"),
            *("NESTED[$i % 3][$i & 1]", "(WORDS if $t else WORDS)[-1]", "(a, b, 7)[$i % 3]"),
            *("$i.bit_count()", "$i.bit_length()", "len($s)", "$s.value", "math.floor(x)"),
        )

    def small_list(self, depth):
        if depth <= 0:
            return self.pick("items[:]", "[a & 3, 2, 2]", "list(range(b & 3))", "list(SHORT)")
        return self.fill(
            depth,
            *("[v + ($i & 7) for v in $l if v != c]", "sorted($l, reverse=$t)", "($l + $l)"),
            *(
                "$l[$i % 5 - 2 :]",
                "$l[: $i % 4 : -1]",
                "([$i & 7] * ($i & 3))",
                "($l if $t else $l)",
            ),
            *("[int(v) for v in $s]", "sorted($l, key=lambda v: -(v & 1))"),
        )

    def real(self, depth):
        if depth <= 0:
            return self.pick("x", "y", "0.0", "2.5", "(-1e-3)")
        return self.fill(
            depth,
            *("($f + $f)", "($f - $i)", "($i * $f)", "($f / 3)", "($i % 999 / ($i % 9 + 1))"),
            *("(-$f)", "abs($f)", "min($f, $f)", "max($f, $f)", "float($i)", "math.sqrt(abs($f))"),
            *("($f if $t else $f)", "($f or $f)", "REALS[$i % 3]", "SINGLES[$i & 1]", "(1 / x)"),
        )

    def test(self, depth):
        symbols = "<", "<=", "==", "!=", ">", ">="
        one, other = self.pick(*symbols), self.pick(*symbols)
        return self.fill(
            depth,
            *(f"($i {one} $i)", f"($i & 7 {one} $i % 5)", f"($i {one} $i {other} $i)"),
            *(f"($f {one} $f)", f"($f {one} $i % 99)", "($i in (0, 1, c))", "(not $i)"),
            *("($s in $s)", "($s not in $s)", "bool($f)"),
            *(("($t and $t)", "($t or $t)", "(not $t)") if depth > 0 else ()),
        )

    def flags(self, depth):
        if depth <= 0:
            return self.pick("s", "Side.A", "Side.C")
        return self.fill(depth, "($s | $s)", "($s ^ $s)", "($s & $i)", "(~$s)", "Side($i & 7)")

    def block(self, depth, in_loop):
        count = self.random.randint(1, 3)
        return [line for _ in range(count) for line in self.statement(depth, in_loop)]

    def suite(self, head, depth, in_loop):
        return [self.fill(3, head), *("    " + line for line in self.block(depth - 1, in_loop))]

    def statement(self, depth, in_loop):
        if self.is_everyday and self.random.random() < 0.15:
            forms = "maybe = $i", "maybe = None", "mixed += $i & 7", "mixed = max(mixed, 2.5)"
            forms += (
                "items.append($i & 7)",
                "items = $l[:4] + [1]",
                "items[0] = $i & 7",
                "items.sort()",
            )
            return [self.fill(3, *forms, "y = mixed / 2", "y = math.log2($i & 255 | 1) ** 1.5")]
        if depth <= 0 or self.random.random() < 0.5:
            name = self.pick(*"abcd")
            simple = self.fill(
                4,
                *(f"{name} = $i", f"{name} += $i", f"{name} ^= $i", f"{name} = 3", "c = d = $i"),
                *("y = $f", "x *= $f", "s = $s", "a, c = c, $i", "(c, d), y = (d, c), $f"),
                *("WORDS[$i & 15] = $i & 65535", "LONGS[$i & 3] ^= $i", "BYTES[$i % 5] = $i % 140"),
                *("REALS[$i % 3] = $f", "SINGLES[-1] += $i", f"if $t: return {self.result()}"),
                *(("if $t: break", "if $t: continue") * 2 if in_loop else ()),
            )
            return [simple]
        otherwise = self.suite("else:", depth, in_loop) if self.random.random() < 0.4 else []
        if self.random.random() < 0.45:
            return self.suite("if $t:", depth, in_loop) + otherwise
        if self.random.random() < 0.2:
            counter = f"n{depth}"
            head, *body = self.suite(f"while {counter} < 4 and $t:", depth, True)
            return [f"{counter} = 0", head, f"    {counter} += 1", *body, *otherwise]
        head = self.pick(
            *("for c in range($i & 3):", "for d in range($i % 5, $i % 7 - 3, -2):"),
            *("for c in range(1, 9, 3):", "for d in SHORT:", "for c in BYTES:", "for s in Side:"),
            *("for c, d in NESTED:", "for s in $s:", "for c, y in enumerate(REALS):"),
            *(
                "for d in (a, 1, b, 2, $i):",
                "for d in (a, $i):",
                "for c in range(9223372036854775800, 9223372036854775807, 5):",
            ),
        )
        return self.suite(head, depth, True) + otherwise

    def arguments(self):
        def integer():
            bits = self.pick(3, 3, 6, 6, 20, 63)
            any_size = self.random.randrange(-(2**bits), 2**bits)
            return self.pick(self.random.choice(EDGES), any_size, any_size)

        real = self.pick(0.0, -0.0, 2.5, -3.5, self.random.uniform(-99, 99), 1e18)
        second = integer() % 2**64 if self.has_boards else integer()
        return integer(), second, real, self.random.randrange(8)
