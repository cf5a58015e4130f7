"""Compiling a bot, or saying why it has to be interpreted."""
