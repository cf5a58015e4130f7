"""A game's review: how its outlook rose and fell, and its worst moves."""

from pyscript import window

from py2048.game.game import Game
from py2048.game.modes import REPLAY
from py2048.game.words import count
from ui import messages, sharing, workers
from ui.dom import by_id, mark_current, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Mistake, Reviewing
    from ui.app import App
    from ui.coach.hint import Hint
    from ui.workers import Job


class Review:
    def __init__(self, app: "App", hint: "Hint") -> None:
        self._app = app
        self._hint = hint
        self._game: Game | None = None  # a copy of the game as it was reviewed
        self._worst: list[Mistake] = []
        self._awaited: Mistake | None = None  # the mistake that is coming on to the board
        self._job: Job | None = None
        app.play.watchers.append(self._changed)

    def start(self) -> None:
        game = self._app.play.game
        transcript = sharing.transcribe(game)
        if transcript is None:
            return
        self.close()
        self._game = game.fork(REPLAY)
        args, moves = transcript.arguments(), transcript.moves
        self._job = workers.light.run("coaching.review", args, self._update, self._ended)
        by_id("review-progress").removeAttribute("value")
        self._fill("", "", f"Going through {count(len(moves), 'move')}…", busy=True)
        reveal(by_id("review"))

    def show_mistake(self, number: str) -> None:
        if self._game is not None:
            choices = by_id("review-worst")
            mark_current(choices, choices.children.item(int(number)).firstElementChild)
            self._awaited = self._worst[int(number)]
            sharing.show_replay(self._app, self._game, self._awaited["index"])

    def close(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._game = self._awaited = None
        by_id("review").hidden = True

    def _update(self, review: "Reviewing") -> None:
        if "status" in review:
            window.py2048.keep("coach")
        if "progress" in review:
            messages.clear("coach")
            by_id("review-progress").value = review["progress"]
        if "curve" not in review:
            return
        self._worst = review["worst"]
        items = [
            f'<li><button data-do="coach.show_mistake {number}">{mistake["label"]}</button></li>'
            for number, mistake in enumerate(self._worst)
        ]
        self._fill(_chart(review["curve"], self._worst), "".join(items), review["note"], busy=False)
        reveal(by_id("review"))
        messages.announce(f"Review ready: {count(len(items), 'move')} to look at.")

    def _ended(self, error: "str | None", line: "int | None") -> None:
        if error is not None:
            self.close()
            messages.alert(error, "coach")

    def _fill(self, chart: str, items: str, note: str, busy: bool) -> None:
        by_id("review").hidden = False
        by_id("review-progress").hidden = not busy
        by_id("review-curve").innerHTML = chart
        by_id("review-worst").innerHTML = items
        by_id("review-note").textContent = note

    def _changed(self) -> None:
        """The review stays up while its game, or a replay or variation of it, is on the board."""
        game, reviewed = self._app.play.game, self._game
        if reviewed is None or not game.id:
            return
        if (game.size, game.seed, game.cells) != (reviewed.size, reviewed.seed, reviewed.cells):
            self.close()
        elif self._awaited and not game.mode.played and game.cursor == self._awaited["index"]:
            self._hint.point(self._awaited["better"])
            self._awaited = None


def _chart(curve: list[list[float]], worst: "list[Mistake]") -> str:
    if not curve:
        return ""
    last = int(curve[-1][0])
    points = " ".join([f"{move},{100 * (1 - height):.1f}" for move, height in curve])
    marks = [f'<line x1="{m["index"]}" x2="{m["index"]}" y2="100"></line>' for m in worst]
    return (
        f'<svg class=chart viewBox="0 0 {last} 100" preserveAspectRatio="none" role="img" '
        f'aria-label="The outlook over {count(last, "move")}, with the worst moves marked">'
        f'<polygon points="0,100 {points} {last},100"></polygon>{"".join(marks)}'
        f'<polyline points="{points}"></polyline></svg>'
        f'<p class="heading muted"><span>Start</span><span>Move {last:,}</span></p>'
    )
