"""The rules of the game. Everything here also runs under MicroPython."""
