"""The kinds of game, one to a row. Code asks a game's mode what it allows, never which it is."""

MODES: "dict[str, Mode]" = {}


class Mode:
    def __init__(self, name: str, view: str, title: str, traits: str) -> None:
        self.name = name  # Saves hold this name.
        self.view = view  # This row of ui/views.py shows the game.
        self.title = title  # Past games calls the game this.
        has = traits.split()
        self.own = "own" in has  # It is the player's game for its size, and has no address.
        self.played = "played" in has  # The player makes its moves, so it is kept for ever.
        self.ends = "ends" in has  # The winning tile is a win, and a board with no move is a loss.
        self.best = "best" in has  # Its score can count for Best.
        self.habits = "habits" in has  # All its moves are the player's, so they show habits.
        self.fresh = "fresh" in has  # Its seed is drawn at random, so no other game has it.
        self.once = "once" in has  # The player has one attempt at it.
        self.retry = "retry" in has  # After a loss it can be tried again from the same start.
        self.follows = "follows" in has  # The player says where each new tile lands.
        self.undo = "undo" in has  # Undo is allowed.
        self.hint = "hint" in has  # Hint is allowed.
        self.autoplay = "autoplay" in has  # Autoplay and blunder warnings are allowed.
        MODES[name] = self


OWN = Mode("own", "play", "", "own played ends best habits fresh undo hint autoplay")
SIDE = Mode("side", "play", "", "played ends best habits fresh undo hint autoplay")
LINK = Mode("link", "play", "from a link", "played ends best habits retry undo hint autoplay")
DAILY = Mode("daily", "daily", "daily game", "played ends best habits once")
IMPORT = Mode("import", "play", "imported game", "played ends undo hint autoplay")
FOLLOW = Mode("follow", "follow", "followed game", "played ends habits follows undo hint")
PUZZLE = Mode("puzzle", "puzzle", "puzzle", "played undo hint")
LESSON = Mode("lesson", "learn", "", "undo hint")
REPLAY = Mode("replay", "replay", "", "undo hint")
EDIT = Mode("edit", "edit", "", "undo hint")
