"""The package as users install it: away from the checkout, and without its dependencies."""

import re
import subprocess
import sys
import venv

from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from browsing import ROOT


def test_an_installed_wheel_solves_and_exports_a_site_that_works_under_a_sub_path(
    tmp_path, new_tab
):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    venv.create(tmp_path / "venv")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-index", wheel], check=True)

    def py2048(*arguments):
        command = [tmp_path / "venv/bin/py2048", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    cases = ROOT / "tests" / "cases"
    assert py2048("solve", cases / "contest-sample.in") == "128\n4\n16\n128\n2048\n"
    lacking = subprocess.run([tmp_path / "venv/bin/py2048", "simulate"], capture_output=True)
    assert lacking.returncode == 2 and b"is not installed; run `pip install" in lacking.stderr
    py2048("export", "www/my games/2048")

    command = [sys.executable, "-u", "-m", "http.server", "-b", "127.0.0.1", "-d", "www", "0"]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **quiet) as server:
        try:
            tab = new_tab(service_workers="allow")
            tab.site = re.search(r"http://[\d.:]+/", server.stdout.readline())[0] + "my games/2048/"
            tab.open().page.wait_for_function("() => navigator.serviceWorker.controller")
            tab.reload().slide("LURD")
            assert sum(tab.cells()) > 8
            tab.click("Example", "Solve")
            expect(tab.page.locator("#answers li")).to_have_count(5)
            tab.page.close()
        finally:
            server.terminate()
