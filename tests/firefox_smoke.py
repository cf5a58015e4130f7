"""Play, reload and solve in Firefox: `make test-firefox`. Not part of `make test`.

Selenium uses the geckodriver on PATH, or fetches one.
"""

import shutil

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browsing import reference


def test_play_reload_and_solve(site):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as firefox:

        def found(selector, count=1):
            WebDriverWait(firefox, 120).until(
                lambda _: len(firefox.find_elements(By.CSS_SELECTOR, selector)) == count
            )
            return firefox.find_elements(By.CSS_SELECTOR, selector)

        def cells():
            found("html[data-ready]")
            texts = [cell.get_attribute("textContent") for cell in found("#cells td", 16)]
            return tuple(0 if text == "empty" else int(text) for text in texts)

        firefox.get(site + "#play?seed=42")
        assert cells() == reference(42, "").cells
        ActionChains(firefox).send_keys(*[Keys.LEFT, Keys.UP, "d", "j"] * 5).perform()
        assert cells() == reference(42, "LURD" * 5).cells
        WebDriverWait(firefox, 120).until(
            lambda _: firefox.execute_script("return !!navigator.serviceWorker.controller")
        )
        firefox.refresh()
        assert cells() == reference(42, "LURD" * 5).cells
        found('[data-do="solver.example"]')[0].click()
        found('[data-do="solver.solve"]')[0].click()
        tiles = [item.get_attribute("data-tile") for item in found("#answers li", 5)]
        assert tiles == ["128", "4", "16", "128", "2048"]
