"""Fixtures for the browser tests: the served site, Chromium, and a tab that must stay clean."""

import pytest

from browsing import Tab, chromium, serving
from py2048.site import release

# The first three start two more processes for each profile, at a quarter of a short test's cost.
# Chromium reads only one such list, so the rest are those of Playwright's that bear on these tests.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch"
)


@pytest.fixture(scope="session")
def site():
    """The address of the site, as `py2048 serve` serves it."""
    files = release.build()
    with serving(lambda: files) as server:
        yield server.address


@pytest.fixture(scope="session")
def browser():
    with chromium(f"--disable-features={UNUSED_FEATURES}") as launched:
        yield launched


@pytest.fixture
def new_tab(browser, site):
    """Makes tabs: each in a fresh profile, given Playwright's context options, or `beside` another.

    When the test ends, each must have had a clean console and asked nothing of another host.
    """
    tabs = []

    def make(beside=None, **options):
        context = beside.page.context if beside else Tab.profile(browser, **options)
        tabs.append(Tab(context.new_page(), site))
        return tabs[-1]

    yield make
    for context in {tab.page.context for tab in tabs}:
        context.close()
    for tab in tabs:
        tab.assert_clean()


@pytest.fixture
def tab(new_tab):
    return new_tab()


COMPILED = ("compilers/", "simulation/", "envs/", "bots/", "ntuple/", "jobs/test_lab")
COMPILED += ("cli/test_simulate", "cli/test_compare", "engine/test_docs", "test_readme")
COMPILED += (
    "cli/test_hint",
    "cli/test_perfect",
    "perfect_play/",
    "cli/test_review",
    "coaching/calibrating",
    "coaching/test_library",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives a browser")
    config.addinivalue_line("markers", "compiler: compiles to machine code or tests the translator")
    config.addinivalue_line("markers", "slow: takes more than a moment")


def pytest_collection_modifyitems(items):
    """`make quick` leaves out the tests with any of these marks."""
    for item in items:
        if {"browser", "site"} & set(item.fixturenames):
            item.add_marker("browser")
        if item.nodeid.removeprefix("tests/").startswith(COMPILED):
            item.add_marker("compiler")
