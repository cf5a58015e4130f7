"""The page's entry, run by MicroPython."""

from pyscript import window

try:
    from ui.app import App

    App().start()
except Exception as error:
    window.py2048.failed(repr(error))
    raise
