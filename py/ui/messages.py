"""Telling the player things: aloud, in passing, or until dismissed."""

from ui.dom import Timer, by_id

_announcer = by_id("announcer")
_toast = by_id("toast")
_notice = by_id("notice")
_toast_timer = Timer(lambda: setattr(_toast, "hidden", True))


def announce(text: str) -> None:
    """For screen readers alone."""
    _announcer.textContent = text


def toast(text: str) -> None:
    _toast.textContent = text
    _toast.hidden = False
    _toast_timer.start(3500)
    announce(text)


def alert(text: str) -> None:
    _notice.hidden = False
    by_id("notice-text").textContent = text


def dismiss() -> None:
    _notice.hidden = True
    by_id("notice-text").textContent = ""
