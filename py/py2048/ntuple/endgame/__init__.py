"""The coach's second network, for boards with large tiles: its shapes, learning and table."""
