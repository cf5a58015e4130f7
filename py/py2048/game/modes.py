"""The kinds of game, one to a row. Code asks a game's mode what it allows, never which it is."""

MODES: "dict[str, Mode]" = {}


class Mode:
    def __init__(self, name: str, view: str, title: str, *columns: bool) -> None:
        self.name = name  # as saves hold it
        self.view = view  # the row of ui/views.py that shows it
        self.title = title  # what Past games calls it
        (
            self.own,  # it is the player's game for its size, and has no address
            self.played,  # the player makes its moves, so it is kept for ever
            self.ends,  # 2048 is a win, and a board with no move is a loss
            self.best,  # its score can count for Best
            self.retry,  # after a loss it can be tried again from the same start
            self.undo,
            self.hint,
            self.autoplay,
        ) = columns
        MODES[name] = self


Y, _ = True, False

# fmt: off
#                                                 own played ends best retry undo hint autoplay
OWN    = Mode("own",    "play",   "",              Y,   Y,    Y,   Y,   _,    Y,   Y,   Y)
SIDE   = Mode("side",   "play",   "",              _,   Y,    Y,   Y,   _,    Y,   Y,   Y)
LINK   = Mode("link",   "play",   "from a link",   _,   Y,    Y,   Y,   Y,    Y,   Y,   Y)
DAILY  = Mode("daily",  "daily",  "daily game",    _,   Y,    Y,   Y,   _,    _,   _,   _)
IMPORT = Mode("import", "play",   "imported game", _,   Y,    Y,   _,   _,    Y,   Y,   Y)
PUZZLE = Mode("puzzle", "puzzle", "puzzle",        _,   Y,    _,   _,   _,    Y,   Y,   _)
REPLAY = Mode("replay", "replay", "",              _,   _,    _,   _,   _,    Y,   Y,   _)
EDIT   = Mode("edit",   "edit",   "",              _,   _,    _,   _,   _,    _,   Y,   _)
# fmt: on
