"""What an import does with a game of which this browser already has a copy.

If one copy's moves are the start of the other's, they are the same game, and the longer one stays.
If each has moves that the other lacks, the imported one becomes a branch.
"""

from py2048.game.game import Game
from py2048.game.modes import LINK
from py2048.game.timeline import DamagedError
from py2048.saves.branches import branch_id, family_of


class Family:
    """Our copies of one game, as the copies in a file are merged into them.

    `changed` has the games that must now be saved, by id. `taken_ids` names every copy that we
    have, including any that is damaged or of which only a summary is left.
    """

    def __init__(self, ours: list[Game], taken_ids: list[str]) -> None:
        self._ours = ours
        self._taken_ids = set(taken_ids)
        self.changed: dict[str, Game] = {}

    def release_id(self, game_id: str) -> None:
        """Let an imported game have this id, in place of the summary that we had under it."""
        self._taken_ids.discard(game_id)

    def merge(self, theirs: Game) -> bool:
        """Take in a copy from the file. Returns whether it is new to us, and if so sets its id."""
        twin_first = sorted(self._ours, key=lambda ours: (ours.id != theirs.id, ours.id))
        for ours in twin_first:
            if _includes(ours, theirs) and not _is_later_state(theirs, ours):
                if _take_marks(ours, theirs):
                    self.changed[ours.id] = ours
                return False
        shorter = [ours for ours in twin_first if _can_replace(theirs, ours)]
        if shorter:
            self._ours.remove(shorter[0])
            _take_marks(theirs, shorter[0])
            theirs.id = shorter[0].id
        elif theirs.id in self._taken_ids:
            theirs.id = self._free_id(theirs)
        self._taken_ids.add(theirs.id)
        if theirs.mode.once and theirs.id != family_of(theirs.id):
            self._keep_one_attempt(theirs)
        self.changed[theirs.id] = theirs
        return True

    def _free_id(self, game: Game) -> str:
        game_id = branch_id(game.id, " ".join(game.timeline.tail))
        while game_id in self._taken_ids:
            game_id = branch_id(game_id, game_id)
        return game_id

    def _keep_one_attempt(self, theirs: Game) -> None:
        """Of two attempts at a daily game, make one an ordinary game from the same seed.

        Ours stays the day's attempt, unless only theirs is finished.
        """
        other = theirs
        for ours in self._ours:
            if ours.id == family_of(theirs.id) and theirs.finished and not ours.finished:
                ours.id, theirs.id = theirs.id, ours.id
                other = self.changed[ours.id] = ours
                break
        other.mode, other.label = LINK, ""


def _includes(longer: Game, shorter: Game) -> bool:
    """Whether `longer` has the same start as `shorter`, and begins with all of its moves."""
    if (longer.rules, longer.seed, longer.cells) != (shorter.rules, shorter.seed, shorter.cells):
        return False
    try:
        # A fork leaves out a last slide whose new tile has yet to be placed.
        return longer.timeline.starts_with(shorter.fork(shorter.mode).timeline)
    except DamagedError:
        return False


def _is_later_state(theirs: Game, ours: Game) -> bool:
    """Whether `theirs` is this very game, with the same moves, saved since."""
    same_game = theirs.id == ours.id and theirs.mode is ours.mode
    return same_game and theirs.saved > ours.saved and theirs.timeline.is_like(ours.timeline)


def _can_replace(theirs: Game, ours: Game) -> bool:
    """Whether `theirs` carries on from `ours`. Only a daily game replaces a daily game."""
    return (theirs.mode.once or not ours.mode.once) and _includes(theirs, ours)


def _take_marks(kept: Game, dropped: Game) -> bool:
    """Mark `kept` with the undo or help that another copy of it had. Returns whether it changed.

    A puzzle is left alone, since Restart clears its marks.
    """
    before = kept.undone, kept.helped
    if dropped.id == kept.id and not kept.target:
        kept.undone = kept.undone or dropped.undone
        kept.helped = kept.helped or dropped.helped
    return (kept.undone, kept.helped) != before
