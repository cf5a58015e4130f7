"""Play, reload, solve, hint, the Lab and offline in Firefox and WebKit: `make test-browsers`."""

import glob
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from browsing import reference, serving
from py2048.site import release


def firefox():
    """With the geckodriver on PATH, or else one that Selenium fetches."""
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = max(glob.glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser"))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, Service(shutil.which("WebKitWebDriver")))


class Page:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        script = f"return {condition}"
        WebDriverWait(self.driver, 120, 0.1).until(
            lambda _: self.driver.execute_script(script), script
        )

    def find(self, selector):
        self.until(f"document.querySelector('{selector}')?.getClientRects().length > 0")
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, intent):
        self.find(f'[data-do="{intent}"]:not([aria-disabled=true], [hidden])').click()

    def reload(self):
        """As a person's reload does. Firefox's driver would go round the service worker."""
        self.driver.execute_script("window.old = true; setTimeout(() => location.reload())")
        self.until("!window.old")

    def cells(self):
        self.find("html[data-ready]")
        texts = self.driver.execute_script(
            "return [...document.querySelectorAll('#cells td')].map(cell => cell.textContent)"
        )
        return tuple(0 if text == "empty" else int(text) for text in texts)

    def solve_hint_and_run_a_bot(self):
        self.press("solver.example")
        self.press("solver.solve")
        self.find("#solver-copy")
        items = self.driver.find_elements(By.CSS_SELECTOR, "#answers li")
        assert [int(item.get_attribute("data-tile")) for item in items] == [128, 4, 16, 128, 2048]
        self.press("coach.hint")
        self.find("#pointer")
        self.find("#to-lab").click()
        self.until("document.getElementById('lab-run')?.getAttribute('aria-disabled') == 'false'")
        for name, value in (("games", "100"), ("workers", "1")):
            self.find(f"#lab-{name}").clear()
            self.find(f"#lab-{name}").send_keys(value)
        self.find("#lab-run").click()
        self.until("document.getElementById('lab-status').textContent.includes('Played 100 games')")
        assert "WebAssembly" in self.find("#lab-backend").text


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_page_works_and_goes_on_working_offline(launch):
    files = release.build()
    played = reference(42, "LURD" * 5).cells
    with launch() as driver:
        driver.set_window_size(1300, 900)
        page = Page(driver)
        with serving(lambda: files) as server:
            driver.get(server.address + "#play?seed=42")
            assert page.cells() == reference(42, "").cells
            ActionChains(driver).send_keys(*[Keys.LEFT, Keys.UP, "d", "j"] * 5).perform()
            assert page.cells() == played
            tab = page.find("#to-play")
            assert tab.value_of_css_property("text-decoration-line") == "underline"
            assert tab.value_of_css_property("text-decoration-thickness") == "2px"
            assert "255, 255, 255" in page.find("#solver").value_of_css_property("background-color")
            page.until("!!navigator.serviceWorker.controller")
            page.reload()
            assert page.cells() == played
            page.solve_hint_and_run_a_bot()
            page.press("menu.open")
            page.press("past.history")
            assert "20 moves" in page.find("#history-list").text
            assert driver.execute_async_script("py2048.keep('everything').then(arguments[0])")
        driver.back()
        page.reload()
        assert page.cells() == played
        page.solve_hint_and_run_a_bot()
