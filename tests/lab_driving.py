"""Driving the Lab as a person would."""

import json

from playwright.sync_api import expect


class Lab:
    def __init__(self, tab, address="#lab"):
        self.tab = tab.open(address)
        self.page = page = tab.page
        self.bot = page.get_by_role("combobox", name="Bot")
        self.editor = page.get_by_role("textbox", name="Bot code")
        self.status = page.locator("#lab-status")
        self.backend = page.locator("#lab-backend")
        self.error = page.locator("#lab-error")
        self.stalled = page.locator("#lab-stalled")
        self.wait()

    def wait(self, **patience):
        """Until a run can be started."""
        expect(self.tab.button("Run")).to_be_enabled(**patience)

    def field(self, name):
        return self.page.get_by_role("spinbutton", name=name)

    def write(self, source):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def start(self, games, seed=1, workers=1):
        for name, value in ("Games", games), ("Seed", seed), ("Workers", workers):
            self.field(name).fill(str(value))
        self.tab.click("Run")

    def run(self, games, seed=1, workers=1):
        self.start(games, seed, workers)
        self.wait()

    def download(self, button):
        """The name and the text of the file that a button gives."""
        with self.page.expect_download() as caught:
            self.tab.click(button)
        return caught.value.suggested_filename, caught.value.path().read_text(encoding="utf-8")

    def results(self):
        return json.loads(self.download("Download JSON")[1])
