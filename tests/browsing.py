"""Driving the page as a person would, by the roles and names that a screen reader knows."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from py2048.game.grid import BY_LETTER
from py2048.game.position import move, opening
from py2048.game.rules import rules_of
from py2048.site import release
from py2048.site.server import Server

ROOT = Path(__file__).parents[1]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 60_000))  # Pyodide starts slowly on a busy machine
KEYS = {"L": "ArrowLeft", "R": "ArrowRight", "U": "ArrowUp", "D": "ArrowDown"}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(build=release.build):
    """A running server on a free loopback port."""
    with Server(0, build) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def chromium(*flags):
    """The Chromium on PATH, or else Playwright's own. With neither, this fails."""
    names = ("chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def grid(cells, extra=""):
    """The address of a position. Fewer than 9 cells are the start of a 4x4 grid."""
    cells = list(cells) + [0] * (16 - len(cells)) * (len(cells) < 9)
    return f"#play?grid={','.join(map(str, cells))}{extra}"


class Tab:
    def __init__(self, page, site):
        self.page = page
        self.site = site
        self.complaints = []  # console errors and warnings; a test that expects some clears this
        self.requests = []
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.context.on("request", lambda request: self.requests.append(request.url))

    @staticmethod
    def profile(browser, **options):
        """A fresh profile. The service worker copies the whole site, so it is off unless asked."""
        usual = {"service_workers": "block", "permissions": ["clipboard-read", "clipboard-write"]}
        context = browser.new_context(**(LAPTOP | usual | options))
        context.set_default_timeout(PATIENCE_MS)
        return context

    def open(self, address=""):
        self.page.goto(self.site + address)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        """Press each button, after unfolding any group that hides it."""
        for name in names:
            hidden = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
            fold = self.page.locator("details:not([open])", has=hidden).locator("summary:visible")
            button = self.button(name)
            button.or_(fold).first.wait_for()
            if not button.count():
                fold.click()
            button.click()

    def unfold(self, group):
        self.page.locator("summary", has_text=group).click()

    def open_daily_puzzle(self):
        for name in ("Today:", "Daily puzzle"):
            self.page.get_by_role("button", name=name).click()

    def slide(self, letters):
        for letter in letters:
            self.page.keyboard.press(KEYS[letter])

    @property
    def board(self):
        return self.page.get_by_role("table", name="Board")

    def cells(self):
        texts = self.board.get_by_role("cell").all_text_contents()
        return [0 if text == "empty" else int(text) for text in texts]

    def expect_cells(self, cells):
        expect(self.board.get_by_role("cell")).to_have_text([str(c or "empty") for c in cells])

    def number(self, label):
        return int(self.page.get_by_label(label, exact=True).text_content())

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    def text(self, text):
        """The visible element that holds this text."""
        return self.page.get_by_text(text).and_(self.page.locator(":not(#announcer):visible"))

    def clipboard(self):
        expect(self.page.locator("#toast")).to_contain_text("opied")
        for _ in range(100):  # the toast may still be an earlier copy's
            if text := self.page.evaluate("navigator.clipboard.readText()"):
                break
            self.page.wait_for_timeout(50)
        return text

    def import_file(self, content):
        self.click("Menu")
        with self.page.expect_file_chooser() as chooser:
            self.click("Import saved data")
        chooser.value.set_files({"name": "s.json", "mimeType": "text/plain", "buffer": content})

    def export(self):
        with self.page.expect_download() as download:
            self.click("Menu", "Export saved data")
        self.click("Close")
        return download.value

    def storage(self):
        return self.page.evaluate("({...localStorage})")

    def axe(self):
        """What axe-core finds wrong with the page as it stands."""
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        self.page.evaluate("""document.getAnimations()
            .filter(a => a.effect.getTiming().iterations < Infinity).forEach(a => a.finish())""")
        found = self.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        return [
            (violation["id"], node["target"], node["failureSummary"])
            for violation in found["violations"]
            for node in violation["nodes"]
        ]

    def assert_clean(self):
        assert self.complaints == [], self.complaints
        addresses = [urlsplit(url.removeprefix("blob:")) for url in self.requests]
        assert {a.hostname for a in addresses if a.scheme != "file"} <= {"127.0.0.1"}

    def _logged(self, message):
        if message.type in ("error", "warning") and "blocked by Playwright" not in message.text:
            self.complaints.append(message.text)


def reference(seed, letters, size=4, cells=None):
    """The position that the rules give natively, for comparing with the page."""
    position = opening(rules_of(size), seed, cells and tuple(cells))
    for letter in letters:
        made = move(position, BY_LETTER[letter])
        position = made.after if made else position
    return position
