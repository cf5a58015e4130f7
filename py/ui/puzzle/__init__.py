"""Daily and endless no-spawn puzzles."""

from ui.puzzle.view import PuzzleView

create = PuzzleView
