"""The service worker, against a real server that changes its release or goes away."""

import gzip
import json
import shutil

import pytest
from playwright.sync_api import expect

from browsing import serving
from py2048.site import data, release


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


def test_one_visit_keeps_playing_solving_and_puzzles(new_tab):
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
    tab.open_daily_puzzle()
    expect(tab.text("proven the fewest")).to_be_visible()
    assert kept_groups(tab) == []
    tab.click("Back to my game", "Hint")
    expect(tab.alert).to_contain_text("The coach did not load")
    tab.complaints.clear()


def kept_groups(tab):
    """Which of the coach and the Lab the current release has in its cache."""
    return tab.page.evaluate("""async () => {
        const { id, optional } = await (await caches.match("release.json")).json();
        const cache = await caches.open((await caches.keys()).find(name => name.endsWith(id)));
        const kept = (await cache.keys()).map(request => new URL(request.url).pathname.slice(1));
        return Object.keys(optional).filter(name => optional[name].every(p => kept.includes(p)));
    }""")


def test_what_was_used_or_asked_for_is_kept_through_an_update(new_tab, sources):
    with serving(lambda: release.build(sources)) as server:
        tab = visit(new_tab, server)
        tab.click("Hint")
        for _ in range(300):
            if kept_groups(tab):
                break
            tab.page.wait_for_timeout(100)
        edit(sources, "one")
        assert (editions(tab.reload()), kept_groups(tab)) == (["one", "one"], ["coach"])
        tab.click("Menu", "Keep everything offline")
        expect(tab.text("Everything now works offline")).to_be_visible()
        tab.page.evaluate("""async () => {  // as release 1250166 left it, with no groups
            const cache = await caches.open((await caches.keys()).find(n => n.endsWith("current")));
            const { id, files } = await (await cache.match("release.json")).json();
            await cache.put("release.json", Response.json({ id, files }));
        }""")
        edit(sources, "second")
        assert (editions(tab.reload()), kept_groups(tab)) == (["second"] * 2, ["coach", "lab"])
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.reload().click("Hint")
    expect(tab.page.locator("#pointer")).to_be_visible()


def test_a_host_may_edit_the_page_and_may_answer_for_a_site_that_has_gone(new_tab, sources):
    published = {}

    def publish(word):
        edit(sources, word)
        published.update(release.build(sources))
        published["index.html"] = published["index.html"].replace(b">\n<", b"><") + b"<!-- ad -->"

    publish("one")
    with serving(lambda: published) as server:
        tab = visit(new_tab, server)
        publish("second")
        assert editions(tab.reload()) == ["second", "second"]
        published.update(dict.fromkeys(published, b"<!doctype html><title>Parked</title>"))
        tab.page.reload()
        assert tab.page.title() == "Parked"
        tab.page.close()  # or its requests go on failing
    tab.complaints.clear()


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


@pytest.mark.parametrize(
    ("name", "buttons"),
    [
        ("solver.kernel", ["Example", "Solve"]),
        ("coach.kernel", ["Hint"]),
        ("early.table", ["Hint"]),
    ],
)
def test_a_stale_page_refuses_a_kernel_or_table_of_another_release(tab, name, buttons):
    newer = data.published(gzip.compress(b"another release's"))
    tab.page.context.route(f"**/{name}.bin*", lambda route: route.fulfill(body=newer))
    tab.open().click(*buttons)
    expect(tab.alert).to_contain_text("new version")
