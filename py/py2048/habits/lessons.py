"""The lessons and the endgames, one to a row, and how a move in one is judged."""

from py2048.game.grid import DOWN, NAMES
from py2048.game.rules import CLASSIC
from py2048.habits import reasons
from py2048.habits.rules import CORNER, MERGES, ORDER, ROW, Habit, home_row, home_tiles


class Lesson:
    """A 4x4 position to play on from, with new tiles, until the home row is at least `wanted`.

    Its corner is the top left. A move is a slip if it breaks one of the `watched` habits, or is in
    the direction `never`, when another move would not. Tries take turns with the `seeds`, with each
    of which the method passes. `moral` is shown once the lesson is passed.
    """

    def __init__(
        self,
        name: str,
        title: str,
        idea: str,
        goal: str,
        start: str,
        wanted: tuple[int, ...],
        watched: tuple[Habit, ...],
        seeds: tuple[int, ...],
        moral: str,
        never: int = 0,
    ) -> None:
        self.name = name
        self.title = title
        self.idea = idea
        self.goal = goal
        self.cells = tuple([int(tile) for tile in start.replace("/", " ").split()])
        self.wanted = wanted
        self.watched = watched
        self.seeds = seeds
        self.moral = moral
        self.never = never

    def is_passed(self, cells: tuple[int, ...]) -> bool:
        """Rows are compared from the corner on, so one that has merged past `wanted` counts."""
        tiles = home_tiles(cells, CLASSIC.columns)
        is_built = len(tiles) >= len(self.wanted) and tuple(tiles) >= self.wanted
        return is_built and home_row(cells, CLASSIC.columns)[0] == 0

    def slip(self, cells: tuple[int, ...], direction: int) -> str:
        """What is wrong with a move, and what would have been better. Empty if nothing is."""
        options = CLASSIC.slides(cells)
        if direction not in options or self.is_passed(options[direction]):
            return ""
        name = NAMES[direction][0].upper() + NAMES[direction][1:]
        sound = sorted(options)  # These moves have kept each habit that has been looked at.
        if self.never in sound and len(sound) > 1:
            sound.remove(self.never)
            if direction == self.never:
                return f"{name} is the move never to make. You could still slide {_either(sound)}."
        for habit in self.watched:
            keeping = [
                each
                for each in sound
                if options[each][0] == max(options[each])
                and reasons.keeps(habit, CLASSIC, cells, options[each])
            ]
            if keeping and direction not in keeping:
                effect = reasons.effect(habit, CLASSIC, cells, options[direction])
                if habit is CORNER and cells[0] < max(cells):
                    effect = f"does not bring the {max(cells)} back to the top left"
                return f"{name} {effect}. Slide {_either(keeping)} instead."
            sound = keeping or sound
        return ""


class Endgame(Lesson):
    """The last thousand points before a tile, to play with the chances on. No move is a slip."""

    def __init__(self, tile: int, start: str) -> None:
        super().__init__(
            str(tile),
            f"The way to {tile}",
            idea="About a thousand points are missing. Choose your move, then compare the chances.",
            goal=f"Make {tile}.",
            start=start,
            wanted=(tile,),
            watched=(),
            seeds=tuple(range(1, 101)),
            moral="Now try it with the chances put away.",
        )

    def is_passed(self, cells: tuple[int, ...]) -> bool:
        return max(cells) >= self.wanted[0]


def _either(directions: list[int]) -> str:
    names = [NAMES[direction] for direction in directions]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} or {names[-1]}"


LESSONS = (
    Lesson(
        "corner",
        "The corner",
        idea="Keep your largest tile in one corner. Left and up can never move it from this one.",
        goal="Make a 32 beside the 64, and keep the 64 in its corner all the way.",
        start="64 8 4 2 / 0 4 0 2 / 2 0 0 0 / 0 0 0 0",
        wanted=(64, 32),
        watched=(CORNER,),
        seeds=(1, 7, 8, 10),
        moral="In your own games, choose a corner at the start and stay with it.",
    ),
    Lesson(
        "row",
        "The full row",
        idea=(
            "A full row with no equal neighbours cannot move, so right is safe too. When the top "
            "row has a gap, fill it first."
        ),
        goal="Build the top row up to 128, 64, 16 and 8, and fill each gap as soon as you can.",
        start="128 64 0 0 / 4 2 8 2 / 2 0 0 0 / 0 0 0 0",
        wanted=(128, 64, 16, 8),
        watched=(CORNER, ROW),
        seeds=(5, 6, 9, 10),
        moral="A full row with no equal neighbours holds the corner, so fill a gap first.",
    ),
    Lesson(
        "chain",
        "The chain",
        idea=(
            "Keep the top row in order, largest first. Grow the tile at its far end, and each "
            "merge makes the next one possible."
        ),
        goal="Make a 256 in the corner, and keep the top row in order.",
        start="128 64 32 8 / 0 2 4 4 / 0 0 0 2 / 0 0 0 0",
        wanted=(256,),
        watched=(CORNER, ORDER),
        seeds=(1, 2, 3, 4),
        moral="Tiles in order merge in one sweep. Always work on the smallest in the chain.",
    ),
    Lesson(
        "merges",
        "Making room",
        idea=(
            "On a crowded board, count the pairs that a move merges, and those that it lines up."
        ),
        goal="Keep the top row, and take the most pairs until you make a 64.",
        start="128 32 16 8 / 2 8 4 2 / 4 2 8 4 / 2 0 2 0",
        wanted=(128, 64),
        watched=(CORNER, MERGES),
        seeds=(74, 98, 105, 121),
        moral="Each move adds a tile, so you need a merge a move just to keep your room.",
    ),
    Lesson(
        "never",
        "The move never to make",
        idea=(
            "Down moves the top row off its wall, and a new tile can land behind it. Do without "
            "down, even when it would merge something."
        ),
        goal="Make a 256 in the corner without sliding down.",
        start="128 64 16 8 / 2 8 16 4 / 2 4 0 0 / 0 0 0 0",
        wanted=(256,),
        watched=(CORNER,),
        seeds=(2, 3, 6, 10),
        moral="Three directions are almost always enough.",
        never=DOWN,
    ),
    Lesson(
        "forced",
        "A forced move, and the way back",
        idea=(
            "Now and then only down is possible. Make it, and slide up again at once, before new "
            "tiles fill the top row."
        ),
        goal="Get the 256 back in its corner, and make a 128 beside it.",
        start="256 64 32 16 / 2 4 8 4 / 4 2 4 2 / 0 0 0 0",
        wanted=(256, 128),
        watched=(CORNER,),
        seeds=(1, 13, 15, 24),
        moral="After a forced move, go straight back.",
    ),
    Lesson(
        "finish",
        "The last merges",
        idea=(
            "The chain turns at the end of the top row, and comes back along the second. Feed its "
            "smallest tile, then merge all the way to the corner."
        ),
        goal="Make 2048 in the corner.",
        start="1024 512 256 128 / 4 16 32 64 / 2 0 0 2 / 0 0 0 0",
        wanted=(2048,),
        watched=(CORNER, ORDER),
        seeds=(1, 2, 3, 4),
        moral="Every 2048 ends with this chain. Now build one from the start.",
    ),
)
ENDGAMES = (
    Endgame(4096, "2048 1024 16 8 / 0 0 2 4 / 0 0 0 2 / 0 0 0 0"),
    Endgame(8192, "4096 2048 1024 16 / 0 2 4 8 / 0 0 0 2 / 0 0 0 0"),
    Endgame(16384, "8192 4096 2048 1024 / 2 4 8 16 / 0 0 0 2 / 0 0 0 0"),
)
BY_NAME = {lesson.name: lesson for lesson in LESSONS + ENDGAMES}
