"""What the page keeps between visits. Everything here also runs under MicroPython."""
