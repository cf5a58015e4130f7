"""Drive one job for the page. Requests, reports and the outcome are all JSON text."""

import json
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import closing
from importlib import import_module

from py2048.jobs import JobError

HEARTBEAT_SECONDS = 0.05


async def run_job(request: str, report: Callable[[str], Awaitable[bool]]) -> str:
    """Run {"id", "name", "args"}. Returns {} or {"error", "line"}.

    `report` gets each update, or a null one as a sign of life, and answers whether the job is
    still wanted. Waiting for that answer lets other jobs take a turn, and keeps a fast job from
    flooding the page.
    """
    job = json.loads(request)

    async def wanted(update: object) -> bool:
        return await report(json.dumps({"id": job["id"], "update": update}, ensure_ascii=False))

    if not await wanted(None):
        return "{}"
    module, _, function = job["name"].rpartition(".")
    try:
        start = getattr(import_module(f"py2048.jobs.{module}"), function)
        with closing(start(**job["args"])) as updates:
            due = time.monotonic() + HEARTBEAT_SECONDS
            for update in updates:
                if update is not None or time.monotonic() >= due:
                    if not await wanted(update):
                        break
                    due = time.monotonic() + HEARTBEAT_SECONDS
    except JobError as error:
        return json.dumps({"error": str(error), "line": error.line}, ensure_ascii=False)
    except Exception as error:
        traceback.print_exc()
        return json.dumps({"error": f"Something went wrong: {error!r}", "line": None})
    return "{}"
