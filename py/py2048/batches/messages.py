"""What the Lab's page and its workers say to each other, as JSON.

MicroPython has no `typing`, so the page imports these for type checking only. Seeds cross as text,
because it cuts integers to 32 bits.
"""

from typing import Any, Literal, TypedDict


class Obstacle(TypedDict):
    """Why a bot is not compiled, or why its run may not repeat."""

    reason: str
    line: int | None


# The page sends these.


class Prepare(TypedDict):
    """The arguments of `lab.prepare`."""

    source: str
    name: str
    seed: str
    compiles: bool
    in_order: bool  # This is true if one worker plays all the games.
    keeps_scores: bool  # With every game's score, two runs can be compared game by game.


class PlayBatch(TypedDict):
    """The arguments of `lab.play`."""

    first: int
    games: int


class About(TypedDict):
    """What a summary needs besides the games."""

    bot: str
    seed: str
    seconds: float
    backend: str
    interrupted: bool


# A worker sends these.


class Printed(TypedDict):
    kind: Literal["printed"]
    text: str


class Prepared(TypedDict):
    kind: Literal["prepared"]
    backend: str
    obstacles: list[Obstacle]
    caution: Obstacle | None


class Progress(TypedDict):
    kind: Literal["progress"]
    moves: int  # The games under way have made this many moves.


class Played(TypedDict):
    kind: Literal["played"]
    games: int
    seconds: float
    part: str  # The page passes this on, unread, to `lab_report.report`.


class StartAgain(TypedDict):
    """Compiled code failed where the interpreter does not, so the bot has to be interpreted."""

    kind: Literal["start again"]
    obstacles: list[Obstacle]


class PlayInOrder(TypedDict):
    """The bot remembers earlier games, so the run has to start again on one worker."""

    kind: Literal["play in order"]
    caution: Obstacle


Update = Printed | Prepared | Progress | Played | StartAgain | PlayInOrder


class RunReport(TypedDict):
    """The results of a run so far, as `lab_report.report` sends them."""

    total: str  # This is one part that holds all of the run's parts.
    kept: str  # This is a form of `total` that is small enough to store.
    filename: str
    json: str  # Download JSON saves this text.
    view: dict[str, Any] | None  # The page draws this. It is None until a game has ended.
