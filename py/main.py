"""The page's entry, run by MicroPython: unpack the first screen's code, and start it."""

import os

from pyscript import window

try:
    with open("start.json") as packed:
        bundle = window.JSON.parse(packed.read())  # several times faster than MicroPython's
    for folder in bundle.folders:
        os.mkdir(folder)
    for path in window.Object.keys(bundle.files):
        with open(path, "w") as file:
            file.write(bundle.files[path])

    from ui.app import App

    App().start()
except Exception as error:
    window.py2048.failed(repr(error))
    raise
