"""What the page and its workers say to each other, as JSON. Imported for type checking alone."""

from typing import Any, NotRequired, TypedDict


class Request(TypedDict):
    """A job to run: "module.function" in py2048.jobs, and that function's keyword arguments."""

    id: int
    name: str
    args: dict[str, Any]


class Report(TypedDict):
    """An update from a job, or None as a sign of life."""

    id: int
    update: Any


class Outcome(TypedDict, total=False):
    """How a job ended. It is empty if all went well.

    A job that was `too_large` for the light worker should be run again, interpreted, in Pyodide.
    """

    error: str
    line: int | None
    too_large: bool


class Judgement(TypedDict):
    """How an output's answer compares with ours. The words are solver/practice/verdicts.py's."""

    verdict: str
    given: str
    reason: str


class ShownAnswer(TypedDict):
    """The answer for one grid. One that is not `final` is sent again when it has improved."""

    index: int
    cells: str  # The tiles have commas between them. A list would be slow to pass on.
    size: str  # This is its rows and columns, such as "3x4".
    tile: int
    moves: str
    exact: bool
    final: bool
    note: str
    judgement: NotRequired[Judgement]


class Solving(TypedDict, total=False):
    """An update on solving. The first has `total`, the number of grids, and later ones `answers`.

    If there is an output to check, the first also has `remarks`: sentences about answers that are
    missing or spare, and about text that is not an answer. An update with `status` has only that
    sentence, to show while the job gets ready. One with `size` comes just before a refusal of the
    text, and has the size that the text may only need to state.
    """

    size: str
    status: str
    total: int
    remarks: list[str]
    answers: list[ShownAnswer]


class MadeTest(TypedDict):
    """One generated grid in the contest's format, and how many there will be."""

    text: str
    total: int


class ShownPicture(TypedDict):
    caption: str
    cells: list[int]
    size: str
    marked: bool


class Diagnosis(TypedDict):
    """The likely bug, and the first wrong grid's route as solver/practice/routes.py lays it out."""

    finding: str
    heading: str
    pictures: list[ShownPicture]
    departure: str


class ShownPuzzle(TypedDict):
    cells: list[int]
    target: int
    par: int
    level: str


class Option(TypedDict, total=False):
    """One move. `bar` is from 0 to 1. `chance`, `mark` and `reason` are empty if there is none.

    A move that is judged by a habit has only `move`, `name`, `mark` and `reason`.
    """

    move: str
    name: str
    legal: bool
    best: bool
    bar: float
    label: str
    chance: str
    mark: str
    reason: str
    punishable: bool


class Pending(TypedDict):
    """The arguments of "perfect.work_out", after which the job that sent them would be exact."""

    size: str
    goal: int


class WorkingOut(TypedDict):
    solved: bool


class Advice(TypedDict, total=False):
    """A hint. While the coach loads, an update has only a `status`.

    With spawns off, `lost` says that the target can no longer be reached.
    """

    status: str
    best: str | None
    name: str | None
    wins: bool
    goal: int
    note: str
    moves: list[Option]
    simple: bool
    exact: bool
    pending: Pending
    lost: bool


class Punishment(TypedDict):
    """The grid after a move and its worst spawn, which is in `cell`."""

    cells: list[int]
    cell: int
    text: str


class CoachMoves(TypedDict, total=False):
    status: str
    moves: str
    simple: bool
    exact: bool
    pending: Pending


class ShownMistake(TypedDict):
    """The move that was made after `index` others. `fall` is what it did to the chance.

    In a review of habits, it is judged by `habit`, and is marked "slip" or "forced".
    """

    index: int
    played: str
    mark: str
    habit: str
    label: str
    fall: str


class ShownStage(TypedDict):
    """The moves during which `tile` was the next to make, as coaching/advice/review.py has them."""

    tile: int
    first: int
    length: int
    accuracy: float | None  # It is None if Autoplay made all of the moves.
    curve: "list[tuple[float, float | None]]"


class Reviewing(TypedDict, total=False):
    """An update on the review of moves.

    It has a `refusal`, a `status`, `progress` or `pending` alone, or else the other fields.
    """

    refusal: str
    status: str
    progress: float
    pending: Pending
    accuracy: float
    counts: list[tuple[str, int]]
    length: int
    stages: list[ShownStage]
    worst: list[ShownMistake]
    note: str


class ShownHabits(TypedDict, total=False):
    """An update on a review of habits: a `refusal` alone, `progress` alone, or the other fields.

    `habit` is the one to work on. `worst` has its slips, with any forced move last. `shares` has
    each habit's title, the player's share if it could be measured, and the method's.
    """

    refusal: str
    progress: float
    headline: str
    advice: str
    habit: str
    lesson: str
    length: int
    shares: list[tuple[str, float | None, float]]
    worst: list[ShownMistake]
