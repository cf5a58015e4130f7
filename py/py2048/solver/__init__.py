"""The no-spawn solver: reading grids, searching them, and setting puzzles."""
