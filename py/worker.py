"""A worker's entry: unpack the package, then take jobs from the page.

The light worker runs it under MicroPython, and the others under Pyodide.
"""

import gc
import json
import os
import sys

import js
from pyscript import config, js_modules, sync

with open("bundle.json") as file:
    bundle = json.loads(file.read())
if bundle["release"] != config["release"]:
    raise RuntimeError("a new version of the page is out")
for folder in bundle["folders"]:
    os.mkdir(folder)
for name, source in bundle["files"].items():
    with open(name, "w") as file:
        file.write(source)
del bundle

import py2048.kernels as kernels  # noqa: E402
from py2048.jobs import JobError  # noqa: E402
from py2048.jobs.runner import run_job  # noqa: E402


def address_of(path: str) -> str:
    return f"{config['site']}{path}{config['release']}"


async def fetch_kernel(name: str) -> None:
    """Or a kernel's table."""
    try:
        if name in kernels.TABLE_FILES:
            address = address_of(kernels.TABLE_FILES[name])
            kernels.fetched_tables[name] = await js_modules.kernel.unzipped(address)
        else:
            loaded = await js_modules.kernel.load(address_of(f"py/{name}.kernel"))
            kernels.fetched[name] = json.loads(loaded.layout), loaded.machine
    except Exception:
        what = "solver" if name == "search" else "coach"
        raise JobError(f"The {what} did not load. Check your connection and try again.") from None


def fetch_data_file(name: str) -> bytes:
    """A worker may block while it waits."""
    request = js.XMLHttpRequest.new()
    request.open("GET", address_of(f"py/py2048/{name}"), False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except Exception as error:
        raise OSError(f"{name} did not load; check your connection") from error
    if request.status != 200:
        raise OSError(f"{name} did not load")
    return bytes(request.response.to_bytes())


def report_crashes() -> None:
    """A crashed Pyodide answers nothing, so have it raise the worker's error event.

    The hook is private. Without it, the page notices the silence instead, some seconds later.
    """
    import pyodide_js

    if hasattr(pyodide_js, "_api"):
        pyodide_js._api.on_fatal = js.reportError.bind(js.self)


async def run(request: str) -> str:
    return await run_job(request, sync.report, fetch_kernel)


if sys.implementation.name == "micropython":
    gc.threshold(500_000)  # type: ignore[attr-defined]  # bytes: by default it collects too often
else:
    from py2048 import data_files

    data_files.source = fetch_data_file
    report_crashes()
__import__(config["warm"])
__export__ = ["run"]
