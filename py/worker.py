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
# Each data file starts with a line that holds its hash. Another line means another release's file.
first_lines = bundle["data"]
del bundle

from py2048.jobs import JobError  # noqa: E402
from py2048.jobs.running import run_job  # noqa: E402
from py2048.kernels import light  # noqa: E402
from py2048.kernels.record import Download, Kernel  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

OUT_OF_DATE = "A new version of the page is out. Reload the page to use it."


def address_of(name: str) -> str:
    return f"{config['site']}py/data/{name}.bin{config['release']}"


async def fetch(wanted: "Kernel | Download | Callable[[], Awaitable[None]]") -> None:
    """Download a kernel or one of its large tables for later jobs, or else wait for a promise."""
    if not isinstance(wanted, (Kernel, Download)):
        await wanted()
        return
    name = wanted.file if isinstance(wanted, Download) else f"{wanted.name}.kernel"
    try:
        file = await js_modules.kernel.download(address_of(name), first_lines[name])
    except Exception:
        what = "solver" if name == "solver.kernel" else "coach"
        raise JobError(f"The {what} did not load. Check your connection and try again.") from None
    if not file:
        raise JobError(OUT_OF_DATE)
    if isinstance(wanted, Download):
        light.fetched_downloads[wanted] = file.bytes
    else:
        compiled = await js_modules.kernel.compile(file.bytes, first_lines[name])
        light.fetched_kernels[wanted] = json.loads(compiled.layout), compiled.instance


def fetch_data_file(path: str) -> bytes:
    """Download one of the package's data files for Pyodide. A worker may block while it waits."""
    name = path.rpartition("/")[2]
    request = js.XMLHttpRequest.new()
    request.open("GET", address_of(name), False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except Exception as error:
        raise OSError(f"{path} did not load; check your connection") from error
    if request.status != 200:
        raise OSError(f"{path} did not load")
    content, first_line = bytes(request.response.to_bytes()), first_lines[name].encode()
    if not content.startswith(first_line):
        raise OSError(OUT_OF_DATE)
    return content.removeprefix(first_line)


def report_crashes() -> None:
    """A crashed Pyodide answers nothing, so have it raise the worker's error event.

    The hook is private. Without it, the page notices the silence instead, some seconds later.
    """
    import pyodide_js

    if hasattr(pyodide_js, "_api"):
        pyodide_js._api.on_fatal = js.reportError.bind(js.self)


async def run(request: str) -> str:
    return await run_job(request, sync.report, fetch)


if sys.implementation.name == "micropython":
    # Collect garbage after this many bytes. By default MicroPython collects far too often.
    gc.threshold(500_000)  # type: ignore[attr-defined]
else:
    from py2048 import data_files

    data_files.source = fetch_data_file
    report_crashes()
__import__(config["warm"])
__export__ = ["run"]
