"""From text as people paste or save it to a game: our replay link, or a 2048verse replay."""

from py2048.game import verse
from py2048.game.links import LinkError, read_address, unescaped
from py2048.game.transcript import ReplayError, Transcript, transcript_in

MAX_BYTES = 1_000_000  # A file may have this many bytes, and a text this many characters.
MAX_PREAMBLE = 300  # This many characters, such as a greeting, may come before the replay.
UNKNOWN_FORMAT = (
    "it is neither a replay link nor a 2048verse replay, which starts 4x4-1_ or replay_"
)

_TRIED = 40  # `is_replay` reads this many characters of what may be an old replay.
_LINK = "#replay?"
_QUOTES = {'"': '"', "'": "'", "`": "`", "<": ">", "(": ")", "“": "”"}


def is_replay(text: str) -> bool:
    """Whether the text sets out to be a replay, sound or not. Only its start is looked at."""
    start = _start_of(text)
    head = text[start : start + _TRIED] if start >= 0 else ""
    if verse.header_of(head) in verse.OLD_HEADERS:  # This may be just a name, such as replay_log.
        try:
            read_replay(head)
        except ReplayError:
            return False
    return bool(head)


def why_too_large(start: str) -> str:
    """Why a text or a file that is past the limit is refused, given how it starts."""
    return verse.TOO_LONG if _start_of(start) >= 0 else UNKNOWN_FORMAT


def decode_replay(data: bytes) -> str:
    """The text of a replay's file. 2048verse saves Latin-1, and a copy saved by hand is UTF-8.

    A short Latin-1 file can be valid UTF-8 by chance. It then reads as a replay only in Latin-1.
    """
    try:
        text = data.decode()
    except UnicodeError:
        return _as_latin_1(data)
    if len(text) < len(data) and not _scans(text) and _scans(_as_latin_1(data)):
        return _as_latin_1(data)
    return text


def read_replay(text: str) -> Transcript:
    """The game in the text, with every move checked. Raises ReplayError at the first fault."""
    transcript, damage = scan_replay(text)
    for _ in transcript.walk():
        pass
    if damage:
        raise ReplayError(damage)
    return transcript


def scan_replay(text: str) -> tuple[Transcript, str]:
    """The moves that can be read, unchecked, and what is wrong with the next, or else "".

    Report that fault only if the transcript's `walk` meets no earlier one.
    """
    if len(text) > MAX_BYTES:
        raise ReplayError(why_too_large(text))
    start = _start_of(text)
    if start < 0:
        raise ReplayError(_what_else(text))
    before, replay = text[:start], text[start:]
    if replay.startswith(_LINK):
        return _read_link(replay), ""
    if replay.count(verse.header_of(replay)) > 1:
        raise ReplayError("it holds more than one replay")
    closing = "```" if "```" in before else _QUOTES.get(before[-1:], "")
    if closing and replay.rstrip().endswith(closing):
        replay = replay.rstrip()[: -len(closing)]
    return verse.read_verse(replay)


def _as_latin_1(data: bytes) -> str:
    return "".join([chr(byte) for byte in data])  # MicroPython's `decode` knows only UTF-8.


def _scans(text: str) -> bool:
    """Whether the text is a replay whose every record can be read."""
    try:
        return not scan_replay(text)[1]
    except ReplayError:
        return False


def _start_of(text: str) -> int:
    """Where the replay starts in the text, or -1 if there is none."""
    head = text[: MAX_PREAMBLE + len(_LINK)]
    earlier = " "
    for at, sign in enumerate(head):
        if sign == "#" and head[at:].startswith(_LINK):
            return at
        starts_word = not (earlier.isalpha() or earlier.isdigit() or earlier in "/\\_-")
        if starts_word and sign in "r123456789" and verse.header_of(head[at:]):
            word = head[at:].split()[0]
            if word.rstrip(":")[-4:] not in (".txt", ".vrs"):  # Pass over the name of its file.
                return at
        earlier = sign
    return -1


def _read_link(text: str) -> Transcript:
    address = "".join(text.split())
    if address.count(_LINK) > 1:
        raise ReplayError("it holds more than one replay")
    address, name, check = unescaped(address).partition("&check=")
    try:
        link = read_address(address + name + check[:8])
    except LinkError as error:
        raise ReplayError(str(error)) from None
    assert link is not None  # Only an empty address gives None.
    return transcript_in(link)


def _what_else(text: str) -> str:
    """Why a text with no replay in it is refused."""
    if not text.strip():
        return "it is empty"
    if "/p/" in text or "#play?" in text or "#puzzle" in text or "#edit?" in text:
        return "it is a link to a position, and has no moves"
    return UNKNOWN_FORMAT
