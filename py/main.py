"""The page's entry, run by MicroPython: unpack the first screen's code, and start it."""

from pyscript import window

try:
    window.py2048.unpack("start.json")
    from ui.app import App

    App().start()
except Exception as error:
    window.py2048.failed(repr(error))
    raise
