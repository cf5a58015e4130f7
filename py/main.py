"""The page's entry, run by MicroPython."""

from ui.app import App

App().start()
