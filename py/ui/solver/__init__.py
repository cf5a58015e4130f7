"""The solver beside the board."""
