"""Playing one game or one batch of games, wherever the worker is."""
