"""A lesson on the board: its idea and goal, a sentence when the player slips, and another try."""

from py2048.game.game import Game
from py2048.game.grid import LETTERS
from py2048.game.links import Link
from py2048.game.modes import LESSON
from py2048.game.rules import CLASSIC
from py2048.habits.lessons import BY_NAME, ENDGAMES, LESSONS, Lesson
from ui import messages
from ui.dom import by_id, ignore_second_tap, reveal, scroll_to_top
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

STUCK = "No move is left."


class LearnView(View):
    def __init__(self, app: "App") -> None:
        self._app, self._play = app, app.play
        self._hinted: set[tuple[tuple[int, ...], int]] = set()  # Each has cells and a direction.
        # The card shows this: a game's id, its lesson, how that stands, and a sentence of news.
        self._state: tuple[str, Lesson, str, str] | None = None

    def open(self, link: Link) -> None:
        name = link.options.get("lesson", "").lower()
        if name and name not in BY_NAME:
            names = ", ".join([each.name for each in LESSONS + ENDGAMES])
            self._app.router.refuse(f"the lessons are {names}")
            return
        lesson = BY_NAME[name] if name else self._next_to_learn(LESSONS) or LESSONS[0]
        self._app.router.replace_game(_game_of(lesson, lesson.seeds[0]), _address_of(lesson))

    def enter(self) -> None:
        """A game that is opened again goes back to before its slip."""
        self._state = None
        self._app.router.set_title("Lessons")
        if self._slip():
            self._play.seek(self._play.game.cursor - 1)
        self.render()

    def steer(self, direction: int) -> bool:
        self._play.catch_up()
        game = self._play.game
        if not game.id or self._has_stopped():
            return True
        if _is_hinted(direction):
            self._hinted.add((game.position.cells, direction))
        return False

    def do(self, intent: str) -> bool:
        """Hint takes a slip back first, so that the board accepts the move that it shows."""
        if intent == "hint" and self._slip():
            self._play.undo(new_game_too=False)
        return intent == "hint" and self._has_stopped()

    def _has_stopped(self) -> bool:
        """Whether a slip or a pass has stopped the lesson. If so, its card is shown."""
        if not (self._state and self._state[3]):
            return False
        reveal(by_id("lesson"))
        messages.announce(self._state[3])
        return True

    def _slip(self) -> str:
        """What was wrong with the last move, however it came to be made."""
        game = self._play.game
        if not (game.cursor and self._lesson.watched):
            return ""
        last = game.cursor - 1
        made = game.timeline.position_before(last).cells, game.timeline.direction(last)
        return "" if made in self._hinted else self._lesson.slip(*made)

    def try_again(self) -> None:
        """Start the lesson again, with other new tiles."""
        seeds, last = self._lesson.seeds, self._play.game.seed
        seed = seeds[(seeds.index(last) + 1) % len(seeds)] if last in seeds else seeds[0]
        self._app.router.replace_game(_game_of(self._lesson, seed), _address_of(self._lesson))
        self._play.board.focus()

    def go_on(self) -> None:
        """Open the next lesson that has not been passed, or after the last the player's game."""
        lesson = self._next_to_learn(_group_of(self._lesson))
        if lesson is None:
            self._app.do("home")
        else:
            self.choose(lesson.name)

    def choose(self, name: str) -> None:
        self._app.router.open_address(_address_of(BY_NAME[name]))
        self._play.board.focus()

    @property
    def _lesson(self) -> Lesson:
        return BY_NAME.get(self._play.game.label, LESSONS[0])

    def _passed(self) -> list[str]:
        return str(self._app.settings["lessons"]).split()

    def _next_to_learn(self, group: "tuple[Lesson, ...]") -> "Lesson | None":
        """The first of a group that is not yet passed, looking on from the one on the board."""
        at = group.index(self._lesson) if self._lesson in group else 0
        waiting = [each for each in group[at:] + group[:at] if each.name not in self._passed()]
        return waiting[0] if waiting else None

    def render(self) -> None:
        game, lesson, state, news = self._play.game, self._lesson, "going", self._slip()
        if news:
            state = "slipped"
        elif lesson.is_passed(game.position.cells):
            state, news = "passed", f"You did it. {lesson.moral}"
            if lesson.name not in self._passed():
                self._app.change_settings(lessons=" ".join(self._passed() + [lesson.name]))
        elif game.over:
            state, news = "slipped", STUCK
        last, self._state = self._state, (game.id, lesson, state, news)
        if self._state != last:
            self._draw(lesson, state, news)
        if lesson in ENDGAMES and (last is None or last[0] != game.id):
            self._app.do("coach.keep_chances", game.id)

    def _draw(self, lesson: Lesson, state: str, news: str) -> None:
        card, group = by_id("lesson"), _group_of(lesson)
        card.dataset.state = state
        by_id("lesson-title").textContent = lesson.title
        by_id("lesson-number").textContent = f"{group.index(lesson) + 1} of {len(group)}"
        by_id("lesson-idea").textContent = lesson.idea
        by_id("lesson-goal").textContent = lesson.goal
        by_id("lesson-news").textContent = news
        following = "Next lesson" if group is LESSONS else "Next endgame"
        by_id("lesson-next").textContent = (
            following if self._next_to_learn(group) else "Play a game"
        )
        for element in card.querySelectorAll("[data-for]"):
            element.hidden = state not in element.getAttribute("data-for").split()
        for name, listed in (("lesson-list", LESSONS), ("endgame-list", ENDGAMES)):
            by_id(name).innerHTML = "".join([self._item(each, lesson) for each in listed])
        messages.announce(news or f"{lesson.title}. {lesson.idea} {lesson.goal}")
        ignore_second_tap(card)
        scroll_to_top()
        if news:
            reveal(card)
            by_id("lesson-next" if state == "passed" else "lesson-again").focus()

    def _item(self, lesson: Lesson, current: Lesson) -> str:
        mark = " aria-current=true" if lesson is current else ""
        done = "<span class=passed>passed</span>" if lesson.name in self._passed() else ""
        return (
            f'<li><button data-do="learn.choose {lesson.name}"{mark}>'
            f"<span class=grow>{lesson.title}</span> {done}</button></li>"
        )


def _group_of(lesson: Lesson) -> "tuple[Lesson, ...]":
    return ENDGAMES if lesson in ENDGAMES else LESSONS


def _address_of(lesson: Lesson) -> str:
    return f"#learn?lesson={lesson.name}"


def _game_of(lesson: Lesson, seed: int) -> Game:
    game = Game(LESSON, CLASSIC, seed, lesson.cells)
    game.label = lesson.name
    return game


def _is_hinted(direction: int) -> bool:
    """Whether Hint's arrow shows this move. Following a hint is never called a slip."""
    arrow = by_id("pointer")
    return arrow is not None and not arrow.hidden and arrow.dataset.move == LETTERS[direction]
