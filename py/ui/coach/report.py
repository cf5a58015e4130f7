"""The review's card, for a learner or for an expert: its state, and drawing it."""

from pyscript import document

from py2048.game.words import count
from ui.coach import habits_report
from ui.dom import by_id, escape, mark_current

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Reviewing, ShownHabits, ShownMistake, ShownStage

_HEADS = ("Best", "Fine", "Inaccurate", "Mistakes", "Blunders")


class Report:
    """All that the card shows. A finished review has `marks` or `habits`, and a refusal neither."""

    def __init__(self, note: str = "", is_busy: bool = False) -> None:
        self.is_shown = bool(note)
        self.note = note
        self.is_busy = is_busy
        self.progress = 0.0
        self.marks: Reviewing | None = None
        self.habits: ShownHabits | None = None
        self.worst: list[ShownMistake] = []
        self.stage = 0  # The chart is of this one of the stages in `marks`.
        self.studied: int | None = None  # The move with this index is being studied.
        self._drawn: tuple[bool, int] | None = None

    @property
    def retries(self) -> int:
        """The first so many of the worst moves can be retried. The others were forced."""
        return len([each for each in self.worst if each["mark"] != "forced"])

    def stage_at(self, index: int) -> int:
        """The number of the stage that a move is in."""
        stages = self.marks["stages"] if self.marks else []
        return max(0, len([stage for stage in stages if stage["first"] <= index]) - 1)

    def render(self) -> None:
        card, choices, bar = by_id("review"), by_id("review-worst"), by_id("review-progress")
        if not self.is_shown and card.contains(document.activeElement):
            by_id("cells").focus()
        card.hidden = not self.is_shown
        by_id("review-note").textContent = self.note
        if self.progress:
            bar.value = self.progress
        else:
            bar.removeAttribute("value")
        # Calls into the DOM are slow, and the rest changes only with these two.
        if self._drawn != (self.is_busy, self.stage):
            self._drawn = self.is_busy, self.stage
            lesson = self.habits["lesson"] if self.habits else ""
            bar.hidden = not self.is_busy
            by_id("review-close").textContent = "Stop" if self.is_busy else "Close"
            by_id("review-summary").innerHTML = self._summary()
            choices.innerHTML = _choices(self.worst)
            by_id("review-retry").hidden = not self.retries
            by_id("review-lesson").hidden = not lesson
            by_id("review-lesson").setAttribute("data-do", f"menu.go #learn?lesson={lesson}")
        mark_current(choices, choices.querySelector(f'[data-index="{self.studied}"]'))

    def _summary(self) -> str:
        if self.marks is None:
            return habits_report.summary(self.habits) if self.habits else ""
        counts = [
            f"<div data-mark={mark if number else 'none'}><dt>{head}</dt><dd>{number:,}</dd></div>"
            for head, (mark, number) in zip(_HEADS, self.marks["counts"])
        ]
        stages = self.marks["stages"]
        return (
            f"<p class=accuracy>Accuracy <b>{self.marks['accuracy']:.1f}</b></p>"
            f"<dl class=marks>{''.join(counts)}</dl>"
            f"{_stage_buttons(stages, self.stage)}{_chart(stages[self.stage], self.worst)}"
        )


def _choices(mistakes: "list[ShownMistake]") -> str:
    items = [
        f'<li><button data-do="coach.show_mistake {number}" data-index={mistake["index"]}>'
        f"<span class=grow>{mistake['label']}</span> "
        f"<span class=muted>{escape(mistake['fall'])}</span></button></li>"
        for number, mistake in enumerate(mistakes)
    ]
    return "".join(items)


def _accuracy(stage: "ShownStage") -> str:
    return "Autoplay" if stage["accuracy"] is None else f"{stage['accuracy']:.1f}"


def _stage_buttons(stages: "list[ShownStage]", chosen: int) -> str:
    if len(stages) == 1:
        return ""
    buttons = [
        f'<button data-do="coach.show_stage {number}" aria-pressed={str(number == chosen).lower()}>'
        f"{stage['tile']} <small>{_accuracy(stage)}</small></button>"
        for number, stage in enumerate(stages)
    ]
    return (
        "<p class=muted id=stages-title>Accuracy by the tile being built</p>"
        f"<div class=stages role=group aria-labelledby=stages-title>{''.join(buttons)}</div>"
    )


def _chart(stage: "ShownStage", worst: "list[ShownMistake]") -> str:
    first, length, title = stage["first"], stage["length"], f"The chance of {stage['tile']}"
    runs: list[list[tuple[float, float]]] = [[]]
    for at, chance in stage["curve"]:
        if chance is None:
            runs.append([])
        else:
            runs[-1].append((at - first, 100 * (1 - chance)))
    places = [each["index"] - first for each in worst]
    marks = [f'<line x1="{at}" x2="{at}" y2="100"></line>' for at in places if 0 <= at < length]
    start = f"{first + 1:,}" if first else "Start"
    return (
        f'<div><svg class=chart viewBox="0 0 {length} 100" preserveAspectRatio="none" role="img" '
        f'aria-label="{title} over {count(length, "move")}, with the worst moves marked">'
        f'{"".join([_area(run) for run in runs if run] + marks)}</svg><p class="heading muted">'
        f"<span>{start}</span><span>{title}</span><span>Move {first + length:,}</span></p></div>"
    )


def _area(run: list[tuple[float, float]]) -> str:
    """A line through some points of the chart, shaded below."""
    points = " ".join([f"{x},{y:.1f}" for x, y in run])
    return (
        f'<polygon points="{run[0][0]},100 {points} {run[-1][0]},100"></polygon>'
        f'<polyline points="{points}"></polyline>'
    )
