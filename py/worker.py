"""A worker's entry, run by Pyodide: unpack the package, then take jobs from the page."""

import json
from importlib import import_module, invalidate_caches
from pathlib import Path

import js
import pyodide_js
from pyscript import config, sync


def fetch(name: str) -> bytes:
    """Fetch one of the package's data files. A worker may block while it waits."""
    request = js.XMLHttpRequest.new()
    request.open("GET", f"{config['site']}py/py2048/{name}{config['release']}", False)
    request.responseType = "arraybuffer"
    request.send()
    if request.status != 200:
        raise OSError(f"{name} did not load")
    return bytes(request.response.to_bytes())


# A crashed Pyodide answers nothing, so have it raise the worker's error event.
pyodide_js._api.on_fatal = js.reportError.bind(js.self)

bundle = json.loads(Path("py2048.json").read_bytes())
if bundle["release"] != config["release"]:
    raise RuntimeError("a new version of the page is out")
for name, source in bundle["files"].items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(source, encoding="utf-8")
invalidate_caches()

from py2048 import data_files  # noqa: E402
from py2048.jobs.runner import run_job  # noqa: E402

data_files.source = fetch


async def run(request: str) -> str:
    return await run_job(request, sync.report)


import_module(config["warm"])
__export__ = ["run"]
