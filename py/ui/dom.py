"""Small helpers over the DOM."""

from pyscript import document, window
from pyscript.ffi import to_js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

RELEASE: str = window.py2048.release  # This query keeps a request within the page's release.


def by_id(name: str) -> "Any":
    return document.getElementById(name)


def on(target: "Any", event: str, handler: "Callable[[Any], object]") -> None:
    # PyScript's `window` is a module, whose functions are called without a `this`.
    (document.defaultView if target is window else target).addEventListener(event, handler)


def enable(button: "Any", enabled: bool) -> None:
    """Enable or disable a button. Unlike `disabled`, this lets it keep the keyboard's focus."""
    button.setAttribute("aria-disabled", "false" if enabled else "true")


def press(button: "Any", pressed: bool) -> None:
    button.setAttribute("aria-pressed", "true" if pressed else "false")


def mark_current(container: "Any", element: "Any") -> None:
    """Make `element` the one current item in `container`."""
    earlier = container.querySelector("[aria-current]")
    if earlier is not None:
        earlier.removeAttribute("aria-current")
    if element is not None:
        element.setAttribute("aria-current", "true")


def reveal(element: "Any") -> None:
    """Scroll no more than it takes to bring an element into sight."""
    element.scrollIntoView(to_js({"block": "nearest"}))


def ignore_second_tap(area: "Any") -> None:
    """Let taps pass an area's controls for a moment, after one has put another in its own place."""
    area.classList.add("changing")
    window.setTimeout(lambda: area.classList.remove("changing"), 500)


def scroll_to_top() -> None:
    """Bring the scores and the board back, after a card below them has been in sight."""
    window.scrollTo(0, 0)


def show_dialog(name: str) -> None:
    close_dialogs()
    by_id(name).showModal()


def close_dialogs() -> None:
    for dialog in document.querySelectorAll("dialog[open]"):
        dialog.close()


def escape(text: str) -> str:
    """Make text safe inside HTML and its quoted attributes."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def today() -> str:
    """The visitor's own date."""
    return _written(window.Date.new())


def date_of(milliseconds: int) -> str:
    """The visitor's own date at a time since 1970, written as 2026-12-25."""
    return _written(window.Date.new(milliseconds + 0.5))  # An integer would be cut to 32 bits.


def _written(time: "Any") -> str:
    return f"{time.getFullYear()}-{time.getMonth() + 1:02d}-{time.getDate():02d}"


def _show(element: "Any", shown: bool) -> None:
    if not shown and element.contains(document.activeElement):
        (element.closest("dialog") or by_id("cells")).focus()
    element.hidden = not shown


_WRITERS: "dict[str, Callable[[Any, Any], object]]" = {
    "shown": _show,
    "enabled": enable,
    "text": lambda element, text: setattr(element, "textContent", text),
    "html": lambda element, html: setattr(element, "innerHTML", html),
    "kind": lambda element, kind: element.setAttribute("data-kind", kind),
}


class Panel:
    """Writes some elements of the page, which nothing else may write."""

    def __init__(self) -> None:
        self._written: dict[str, dict[str, Any]] = {}

    def render(self, **values: "dict[str, Any]") -> None:
        """Each argument is named for one of _WRITERS, and has a value for each element's id.

        Only changes are written. Calls into the DOM are slow, and a screen reader repeats a text
        that is set again.
        """
        for name, wanted in values.items():
            written = self._written.setdefault(name, {})
            if wanted != written:
                for element, value in wanted.items():
                    if written.get(element) != value:
                        written[element] = value
                        _WRITERS[name](by_id(element), value)


class Timer:
    """Calls `action` once, a while after the latest `start`."""

    def __init__(self, action: "Callable[[], object]") -> None:
        self._action = action
        self._id = 0

    def start(self, milliseconds: int) -> None:
        self.stop()
        self._id = window.setTimeout(self._action, milliseconds)

    def stop(self) -> None:
        window.clearTimeout(self._id)
