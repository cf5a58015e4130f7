"""Write the solver's card from its state. Nothing else shows, hides or words a part of the card."""

from py2048.game.words import count
from ui.board import miniature
from ui.dom import by_id, escape
from ui.solver.answers import MAX_PICTURED_CELLS, shape_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import ShownPicture
    from ui.solver.answers import Answers
    from ui.solver.state import State

OLD_TEXT = "These answers are for the text and options as they were. Solve again for new ones."
OLD_BOARD = "This answer is for the board and options as they were. Solve again for a new one."
TESTS_OFFER = "Or make 20 grids that catch common bugs, and run your program on those."


def render(state: "State", answers: "Answers") -> None:
    by_id("solver").dataset.kind = "open" if state.is_open else "closed"
    _write("solver-error", state.error)
    by_id("solver-error").hidden = not state.error
    by_id("grids").setAttribute("aria-invalid", "true" if state.is_text_at_fault else "false")
    by_id("solve-as").hidden = not (state.is_text_at_fault and state.size_offered)
    _write("solve-as", "Solve as " + state.size_offered.replace("x", "\u00d7"))
    _write("options-in-force", options_in_force())
    answers.list.classList.toggle("old", state.is_old)
    _render_bar(state, answers)
    _render_tests(state)
    _render_findings(state, answers)


def options_in_force() -> str:
    """Name the options that would change an answer, for when they are folded away."""
    limit = by_id("max-moves").value
    options = [f"Most moves is {limit}"] if limit else []
    if by_id("exponents").checked:
        options.append("numbers are read as exponents")
    if by_id("output").textLength:
        options.append("an output will be checked")
    return f"In force: {', and '.join(options)}." if options else ""


def status_of(state: "State", answers: "Answers") -> str:
    run = state.run
    if state.progress:
        return f"{state.progress}, as it was…" if state.is_old else f"{state.progress}…"
    if not run.asked:
        return ""
    if state.is_old and answers.tiles:
        return OLD_TEXT if run.for_text else OLD_BOARD
    if len(answers.tiles) < run.total:
        return f"Stopped after {len(answers.tiles):,} of {count(run.total, 'grid')}."
    if not run.total:
        return "Stopped."
    if run.remarks is None:
        return f"{count(run.total, 'answer')}. Choose one to watch it."
    if run.remarks:
        return " ".join(run.remarks + ["Nothing was judged."])
    tally = f"{answers.right:,} right and {len(answers.wrong):,} wrong"
    if answers.unsettled:
        tally += f", with {len(answers.unsettled):,} not settled"
    return f"{count(run.total, 'grid')}: {tally}."


def _render_bar(state: "State", answers: "Answers") -> None:
    status, busy, progress = (
        status_of(state, answers),
        bool(state.progress),
        by_id("solver-progress"),
    )
    _write("solver-status", status)
    by_id("solver-bar").hidden = not status
    progress.hidden = by_id("solver-stop").hidden = not busy
    by_id("solver-copy").hidden = busy or not answers.tiles
    if state.run.total > 1:
        progress.value = len(answers.tiles) / state.run.total
    else:
        progress.removeAttribute("value")


def _render_tests(state: "State") -> None:
    _write("tests-status", state.tests_note or TESTS_OFFER)
    _write("make-tests", "Cancel" if state.is_making_tests else "Make tests")
    are_ready = bool(state.tests) and not state.is_making_tests
    by_id("copy-tests").hidden = by_id("save-tests").hidden = not are_ready


def _render_findings(state: "State", answers: "Answers") -> None:
    is_shown = bool(answers.wrong) and not state.is_old and not state.progress
    by_id("findings").hidden = not is_shown
    if not is_shown:
        return
    diagnosis = state.diagnosis
    _write("first-wrong", f"The first wrong answer is for grid {answers.wrong[0] + 1:,}.")
    _write("likely-bug", diagnosis["finding"] if diagnosis else state.diagnosis_note)
    by_id("wrong-route").hidden = diagnosis is None
    if diagnosis is not None:
        _write("wrong-route-heading", diagnosis["heading"])
        _write("departure", diagnosis["departure"])
        by_id("wrong-route-pictures").innerHTML = "".join(map(_item, diagnosis["pictures"]))


def _item(picture: "ShownPicture") -> str:
    rules, cells = shape_of(picture["size"]), picture["cells"]
    drawing = miniature(rules, cells) if len(cells) <= MAX_PICTURED_CELLS else ""
    spoken = f"<span class=unseen>: {str(cells)[1:-1]}</span>"
    opening = "<li class=marked>" if picture["marked"] else "<li>"
    return f"{opening}{escape(picture['caption'])}{spoken}{drawing}</li>"


def _write(name: str, text: str) -> None:
    """Set an element's text if it differs, since a screen reader repeats text that is set again."""
    element = by_id(name)
    if element.textContent != text:
        element.textContent = text
