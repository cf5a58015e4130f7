"""Telling the player things: aloud, in passing, or until the cause has gone."""

from ui.dom import Timer, by_id

_announcer = by_id("announcer")
_toast = by_id("toast")
_notice = by_id("notice")
_toast_timer = Timer(lambda: setattr(_toast, "hidden", True))
_topic = [""]  # of the alert on show


def announce(text: str) -> None:
    """For screen readers alone."""
    _announcer.textContent = text


def toast(text: str) -> None:
    _toast.textContent = text
    _toast.hidden = False
    _toast_timer.start(3500)
    announce(text)


def alert(text: str, topic: str = "") -> None:
    """Shown until it is dismissed, or its topic is cleared."""
    _topic[0] = topic
    _notice.hidden = False
    by_id("notice-text").textContent = text


def clear(topic: str) -> None:
    """Take down an alert whose cause has gone."""
    if _topic[0] == topic:
        dismiss()


def dismiss() -> None:
    _topic[0] = ""
    _notice.hidden = True
    by_id("notice-text").textContent = ""
