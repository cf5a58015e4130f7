"""The service worker, against a real server that changes its release or goes away."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from browsing import serving
from py2048.site import release


@pytest.fixture
def sources(tmp_path):
    ignored = shutil.ignore_patterns(".*", "node_modules", "tests", "docs", "benchmarks")
    return shutil.copytree(release.SOURCES, tmp_path / "sources", ignore=ignored)


def visit(new_tab, server):
    tab = new_tab(service_workers="allow")
    tab.site = server.address
    tab.open().page.wait_for_function("() => navigator.serviceWorker.controller")
    return tab


def edit(sources, word):
    """Change a file that loads at once and one that loads later."""
    for name, text in (("index.html", "How far"), ("py/ui/menu/markup.html", "Letter shortcuts")):
        path = sources / name
        original = (release.SOURCES / name).read_text(encoding="utf-8")
        path.write_text(original.replace(text, f"{text} [{word}]"), encoding="utf-8")


def editions(tab):
    tab.click("Menu", "Close")
    return [part.partition("]")[0] for part in tab.page.text_content("main").split("[")[1:]]


def test_after_one_visit_everything_works_with_the_server_gone(new_tab):
    with serving() as server:
        tab = visit(new_tab, server)
        devtools = tab.page.context.new_cdp_session(tab.page)
        errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        tab.slide("LURD")
        cells = tab.cells()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    assert tab.reload().cells() == cells
    tab.click("Example", "Solve")
    expect(tab.page.locator("#answers li")).to_have_count(5)
    tab.click("Hint")
    expect(tab.page.locator("#pointer")).to_be_visible()


def test_a_new_release_arrives_whole_on_the_next_load_and_an_open_tab_keeps_its_own(
    new_tab, sources
):
    edit(sources, "one")
    with serving(lambda: release.build(sources)) as server:
        old = visit(new_tab, server)
        edit(sources, "second")
        new = new_tab(beside=old)
        new.site = server.address
        assert editions(new.open()) == ["second", "second"]
        assert editions(old) == ["one", "one"]
        old.page.close()
        new.reload()
        for _ in range(300):
            if len(kept := new.page.evaluate("caches.keys()")) == 2:
                break
            new.page.wait_for_timeout(100)
        assert len(kept) == 2  # the release, and the pointer to it


def test_a_half_published_release_is_not_used_until_it_is_whole(new_tab, sources):
    edit(sources, "one")
    first = release.build(sources)
    edit(sources, "second")
    second = release.build(sources)
    published = dict(first)
    with serving(lambda: published) as server:
        tab = visit(new_tab, server)
        published |= second | {"py/ui/menu.json": first["py/ui/menu.json"]}
        assert editions(tab.reload()) == ["one", "one"]
        published |= second
        assert editions(tab.reload()) == ["second", "second"]
    tab.complaints = [text for text in tab.complaints if "integrity" not in text]


def test_without_a_service_worker_a_stale_page_asks_to_be_reloaded(tab):
    newer = json.dumps({"release": "?v=other", "files": {}})
    tab.page.route("**/menu.json*", lambda route: route.fulfill(body=newer))
    tab.open().click("Menu")
    expect(tab.alert).to_contain_text("new version")
