"""Games in 2048verse's formats: the stored cases, and a writer. This runs under MicroPython too."""

import json

from py2048.game.game import Game
from py2048.game.modes import REPLAY
from py2048.game.replays import read_replay

DIGITS = list("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
DIGITS += [chr(code) for code in range(0xC0, 0x100)] + ["¤", "¾"]


def read_cases(name):
    with open(__file__.replace("elsewhere.py", f"cases/{name}.jsonl"), "rb") as file:
        return [json.loads(line) for line in file.read().decode().splitlines()]


CASES = {case["name"]: case for case in read_cases("replays")}


def record(letter, row, column, four=0, time=0):
    value = "UDLR".index(letter) | four << 2 | column << 4 | row << 7 | time << 10
    return DIGITS[value >> 14] + DIGITS[value >> 7 & 127] + DIGITS[value & 127]


def written(game):
    """A game of ours, in the current format."""

    def spawn(letter, cells, cell):
        return record(
            letter,
            cell // game.rules.columns,
            cell % game.rules.columns,
            cells[cell] // 4,
            2047 - cell,
        )

    game.seek(0)
    cells = game.position.cells
    records = [spawn("U", cells, cell) for cell, tile in enumerate(cells) if tile]
    for letter in game.timeline.letters():
        made = game.redo()
        records.append(spawn(letter, made.after.cells, made.spawned))
    return f"{game.rules.shape}-1_" + "".join(records)


def imported(text):
    transcript = read_replay(text)
    game = Game(REPLAY, transcript.rules, transcript.seed, transcript.cells)
    for _, made in transcript.walk():
        game.add(made)
    return game
