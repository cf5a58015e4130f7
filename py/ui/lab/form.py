"""The Games, Seed and Workers fields. They and the chosen bot are remembered in this browser."""

import json

from pyscript import window

from py2048.game.rng import MAX_SEED
from py2048.saves.games import fresh_seed
from ui.dom import by_id, on

MOST_GAMES = 1_000_000_000
MOST_WORKERS = 16
USUAL_WORKERS = 4  # at most: each is a whole Python
_KEY = "py2048-lab"
_FIELDS = ("games", "seed", "workers")


class Form:
    def __init__(self) -> None:
        cores = min(window.navigator.hardwareConcurrency or 1, USUAL_WORKERS)
        self._values = {"bot": "random", "games": "100000", "seed": "1", "workers": str(cores)}
        try:
            saved = json.loads(window.py2048.attempt("localStorage.getItem", _KEY))
            self._values = {name: str(saved[name]) for name in self._values}
        except (ValueError, KeyError, TypeError):
            pass
        self.bot = self._values["bot"]
        for name in _FIELDS:
            by_id(f"lab-{name}").value = self._values[name]
        on(by_id("lab-form"), "input", lambda _: self.remember(self.bot))

    def remember(self, bot: str) -> None:
        values = {name: by_id(f"lab-{name}").value for name in _FIELDS}
        self.bot = values["bot"] = bot
        window.py2048.attempt("localStorage.setItem", _KEY, json.dumps(values))

    def read(self) -> tuple[int, int, int]:
        """The games, the seed and the workers. Raises ValueError, with the bad field in focus."""
        for name in _FIELDS:
            by_id(f"lab-{name}").removeAttribute("aria-invalid")
        seed = by_id("lab-seed")
        is_blank = not seed.value and not seed.validity.badInput
        return (
            _number("games", 1, MOST_GAMES),
            fresh_seed() if is_blank else _number("seed", 0, MAX_SEED),
            _number("workers", 1, MOST_WORKERS),
        )


def _number(name: str, least: int, most: int) -> int:
    field = by_id(f"lab-{name}")
    number = float(field.value or -1)  # the browser lets 1e6 and 5.0 through
    if not least <= number <= most or number != int(number):
        field.setAttribute("aria-invalid", "true")
        field.focus()
        limits = f"{least} to {most:,}"
        raise ValueError(f"{name[0].upper()}{name[1:]} must be a whole number from {limits}.")
    return int(field.value) if field.value.isdigit() else int(number)
