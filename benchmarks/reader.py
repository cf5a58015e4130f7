"""The reader's time at 200 KB and at 2 MB, on valid text and on junk.

The baseline, in the same run, turns 2 MB of plain rows into integers and checks nothing.
"""

import json
import random
import time
from contextlib import suppress

from py2048 import GridError, read_grids
from report import check, finish, note

SMALL, LARGE = 200_000, 2_000_000
dice = random.Random(1)


def grid():
    return [[dice.choice([0, 2 << dice.randrange(11)]) for _ in range(4)] for _ in range(4)]


def rows(template):
    return "".join(template.format(*row) + "\n" for row in grid())


def junk(signs):
    return lambda: "".join(dice.choices(signs, k=70)) + "\n"


# Each valid piece is long enough that 2 MB of them stay within 10,000 grids.
VALID = {
    "plain rows": lambda: rows("{:13}{:13}{:13}{:13}"),
    "drawings": lambda: rows("+------+------+------+------+\n|{:6}|{:6}|{:6}|{:6}|"),
    "indented JSON": lambda: json.dumps({"board": grid(), "score": 16}, indent=2) + "\n",
    "a log": lambda: rows("2026-03-01 12:00:01,123 INFO game.board: {:4} {:4} {:4} {:4}"),
}
JUNK = {
    "[]": lambda: "[]",
    "(": lambda: "(",
    "letters": junk("abcdefghijklmnopqrstuvwxyz     "),
    "letters and digits": junk("abcdefghijklmnopqrstuvwxyz0123456789     "),
    "any ASCII": junk([chr(code) for code in range(32, 127)]),
    "short lines": lambda: "ab\n",
    "one line of numbers": lambda: "7 ",
}


def text_of(piece, size):
    pieces, length = [], 0
    while length < size:
        pieces.append(piece())
        length += len(pieces[-1])
    return "".join(pieces)


def seconds(function, text, runs):
    times = []
    for _ in range(runs):
        start = time.process_time()
        function(text)
        times.append(time.process_time() - start)
    return min(times)


def refuse(text):
    with suppress(GridError):
        read_grids(text)
        raise AssertionError("junk was read as a grid")


def main():
    plain = text_of(VALID["plain rows"], LARGE)
    baseline = seconds(lambda t: [list(map(int, row.split())) for row in t.split("\n")], plain, 3)
    note("The baseline", f"{baseline:.3f} s")
    for function, kinds in ((read_grids, VALID), (refuse, JUNK)):
        for name, piece in kinds.items():
            small = seconds(function, text_of(piece, SMALL), 2)
            large = seconds(function, text_of(piece, LARGE), 1)
            note(name, f"{small:.3f} s at 200 KB, {large:.3f} s at 2 MB")
            check(f"{name}: 2 MB against 200 KB", large / max(small, baseline / 10), at_most=15)
            if kinds is JUNK:
                check(f"{name}: refusing 2 MB, against the baseline", large / baseline, at_most=25)
    finish()


if __name__ == "__main__":
    main()
