"""The page's entry, run by MicroPython: unpack the first screen's code, and start it."""

import json
import os

from pyscript import window

try:
    with open("start.json") as packed:
        bundle = json.loads(packed.read())
    for folder in bundle["folders"]:
        os.mkdir(folder)
    for path, source in bundle["files"].items():
        with open(path, "w") as file:
            file.write(source)

    from ui.app import App

    App().start()
except Exception as error:
    window.py2048.failed(repr(error))
    raise
