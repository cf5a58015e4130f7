"""What is said under the Run button: progress, how the bot runs, errors and printed output."""

from py2048.game.words import count
from ui.dom import by_id, escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.batches.messages import Obstacle

MAX_PRINTED = 10_000  # This many characters are shown, and each worker sends no more.
COMPILED = "Compiled to WebAssembly."


class Status:
    def __init__(self) -> None:
        self._bar = by_id("lab-progress")
        self._backend = by_id("lab-backend")
        self.clear_notes()

    def clear(self) -> None:
        """Remove all that was said about the last run."""
        self.clear_notes()
        self.say("")
        self.error("")
        self._bar.removeAttribute("value")

    def clear_notes(self) -> None:
        """Remove the note on how the bot was run, and what it printed."""
        self._how = self._printed = ""
        self._cautions: list[Obstacle] = []
        self._unfinished: dict[int, str] = {}  # Each worker's last line waits here for its end.
        self._backend.hidden = by_id("lab-output-row").hidden = True

    def say(self, text: str, busy: bool = False) -> None:
        by_id("lab-progress-row").hidden = not text
        self._bar.hidden = not busy
        by_id("lab-status").textContent = text

    def progress(self, played: int, games: int, seconds: float, moves: int) -> None:
        """Show how far the run has got. `moves` are those made in games that are still going."""
        self._bar.value = played / games
        text = f"{played:,} of {count(games, 'game')}"
        if played and seconds:
            rate = played / seconds
            text += f" · {round(rate):,} a second" if rate >= 10 else f" · {rate * 60:.1f} a minute"
            text += f" · {duration((games - played) / rate)} left"
        if moves:
            text += f" · {count(moves, 'move')} under way"
        self.say(text, busy=True)

    def compiled(self) -> None:
        if self._how != COMPILED:
            self._how = COMPILED
            self._show_notes()

    def interpreted(self, obstacles: "list[Obstacle]") -> None:
        self._how = f"Running slowly, in the interpreter, because of this:{_listed(obstacles)}"
        self._show_notes()

    def caution(self, caution: "Obstacle") -> None:
        """Say why the run may not repeat, or what it takes for it to."""
        if caution not in self._cautions:
            self._cautions.append(caution)
            self._show_notes()

    def _show_notes(self) -> None:
        cautions = f" About repeating this run:{_listed(self._cautions)}" if self._cautions else ""
        self._backend.innerHTML = self._how + cautions
        self._backend.classList.toggle("slow", self._how != COMPILED)
        self._backend.hidden = not (self._how or cautions)

    def stalled(self, warning: str) -> None:
        """Show a warning that the bot has not answered, or hide it if the text is empty."""
        note = by_id("lab-stalled")
        if note.textContent != warning:  # A screen reader would repeat text that is set again.
            note.textContent = warning
        note.hidden = not warning

    def error(self, text: str) -> None:
        by_id("lab-error").hidden = not text
        by_id("lab-error").textContent = text

    def print(self, worker: int, text: str) -> None:
        lines, end, rest = (self._unfinished.get(worker, "") + text).rpartition("\n")
        self._printed = (self._printed + lines + end)[:MAX_PRINTED]
        self._unfinished[worker] = rest
        waiting = [line for _, line in sorted(self._unfinished.items()) if line]
        shown = (self._printed + "\n".join(waiting))[:MAX_PRINTED]
        if len(shown) == MAX_PRINTED:
            shown += f"\n… only the first {MAX_PRINTED:,} characters are shown."
        by_id("lab-output").textContent = shown
        by_id("lab-output-row").hidden = False


def _listed(obstacles: "list[Obstacle]") -> str:
    items = ""
    for each in obstacles:
        pieces = escape(each["reason"]).split("`")
        marked = [f"<code>{text}</code>" if at % 2 else text for at, text in enumerate(pieces)]
        line = "" if each["line"] is None else f"Line {each['line']}: "
        items += f"<li>{line}{''.join(marked)}.</li>"
    return f"<ul>{items}</ul>"


def duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{round(seconds / size):,} {unit}"
    if seconds < 0.1:
        return "under 0.1 s"
    return f"{seconds:.1f} s" if seconds < 10 else f"{round(seconds)} s"
