"""The kinds of game, one to a row. Code asks a game's mode what it allows, never which it is."""

MODES: "dict[str, Mode]" = {}


class Mode:
    def __init__(self, name: str, view: str, title: str, *columns: bool) -> None:
        self.name = name  # Saves hold this name.
        self.view = view  # This row of ui/views.py shows the game.
        self.title = title  # Past games calls the game this.
        (
            self.own,  # It is the player's game for its size, and has no address.
            self.played,  # The player makes its moves, so it is kept for ever.
            self.ends,  # The winning tile is a win, and a board with no move is a loss.
            self.best,  # Its score can count for Best.
            self.retry,  # After a loss it can be tried again from the same start.
            self.undo,  # Undo is allowed.
            self.hint,  # Hint is allowed.
            self.autoplay,  # Autoplay and blunder warnings are allowed.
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
FOLLOW = Mode("follow", "follow", "followed game", _,   Y,    Y,   _,   _,    Y,   Y,   _)
PUZZLE = Mode("puzzle", "puzzle", "puzzle",        _,   Y,    _,   _,   _,    Y,   Y,   _)
LESSON = Mode("lesson", "learn",  "",              _,   _,    _,   _,   _,    Y,   Y,   _)
REPLAY = Mode("replay", "replay", "",              _,   _,    _,   _,   _,    Y,   Y,   _)
EDIT   = Mode("edit",   "edit",   "",              _,   _,    _,   _,   _,    _,   Y,   _)
# fmt: on
