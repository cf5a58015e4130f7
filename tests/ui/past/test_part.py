import json
from itertools import count

from playwright.sync_api import expect

from browsing import SMALL_PHONE, grid, reference
from py2048.game.game import Game
from py2048.game.modes import OWN
from py2048.game.position import Position
from py2048.game.rules import CLASSIC, rules_of
from py2048.saves.records import summary_of
from py2048.saves.store import text_of
from saving import MemoryStorage, play_on
from shapes import square

FULL = """() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") };
    window.freed = () => { Storage.prototype.setItem = setItem };
}"""
ARCHIVE_FULL = """() => {
    const archive = IDBObjectStore.prototype, { put, delete: remove } = archive;
    archive.put = () => { throw new DOMException("full", "QuotaExceededError") };
    archive.delete = function (key) { archive.put = put; return remove.call(this, key) };
}"""


def old_games(number):
    """Finished 3x3 games as version 1 saved them, the best one the oldest, and their scores."""
    storage = MemoryStorage()
    saved = storage.games()
    games = sorted(
        (play_on(Game(OWN, rules_of(3), seed), 1000) for seed in range(number)),
        key=lambda game: -game.position.score,
    )
    records = {}
    for day, game in zip(count(), games):
        record = json.loads(saved.write(game)) | {"saved": 1_700_000_000_000 + 86_400_000 * day}
        del record["milliseconds"]
        records[f"game:{game.id}"] = json.dumps(record)
    return records, [game.position.score for game in games]


def export_of(records):
    return json.dumps({"format": "py2048", "version": 1, "records": records}).encode()


STORED_GAMES = "Object.keys(localStorage).filter(key => key.startsWith('py2048:game:')).length"


def listed(tab, order):
    tab.click("Menu", "Past games")
    tab.page.get_by_label("Sort by").select_option(order)
    return tab.page.get_by_role("list", name="Past games").get_by_role("button")


def test_many_imported_games_are_all_kept_sorted_counted_and_exported(tab):
    records, scores = old_games(45)
    tab.open().slide("LURD")
    own = tab.cells()
    tab.import_file(export_of(records | {"game:bad": "{"}))
    expect(tab.alert).to_contain_text("Imported 45 games. Left out 1 damaged record: “game:bad”")
    assert tab.cells() == own
    listed(tab, "newest").nth(1).click()
    expect(tab.button("Step back")).to_be_enabled()

    games = listed(tab.reload(), "score")
    expect(games.first).to_contain_text(f"{scores[0]} points")
    tab.click("Show more")
    expect(games).to_have_count(46)
    games.first.click()
    expect(tab.page.get_by_label("Score", exact=True)).to_have_text(str(scores[0]))
    tab.click("Menu", "Statistics")
    figures = tab.page.get_by_role("dialog").locator("dd")
    recent = round(sum(scores[-20:]) / 20)
    expect(figures).to_have_text(["45", f"{scores[0]:,}", f"{scores[0]:,}", f"{recent:,}"])
    expect(tab.page.get_by_role("img", name="Scores over 45 games")).to_be_visible()
    assert tab.axe() == []
    tab.click("Close")
    assert records.items() <= json.loads(tab.export().path().read_bytes())["records"].items()


def test_games_that_version_1_left_in_storage_move_to_the_archive_and_come_back(tab):
    records, scores = old_games(30)
    tab.open().page.evaluate(
        "records => { for (const key in records) localStorage['py2048:' + key] = records[key] }",
        records,
    )
    tab.reload().page.wait_for_function(f"() => {STORED_GAMES} == 21")
    games = listed(tab, "oldest")
    expect(games).to_have_count(30)
    games.first.click()
    expect(tab.page.get_by_label("Score", exact=True)).to_have_text(str(scores[0]))


def test_a_mark_stays_while_saving_fails_and_says_what_making_room_would_take(tab):
    records, _ = old_games(8)
    tab.open("#play?seed=1")
    tab.import_file(export_of(records))
    expect(tab.text("Imported 8 games")).to_be_visible()
    tab.page.evaluate(FULL)
    tab.slide("LURD" * 3)
    expect(tab.alert).to_contain_text("not being saved")
    tab.click("Dismiss", "Not saving")
    expect(tab.text("no older games whose removal would help")).to_be_visible()
    expect(tab.button("Make room")).to_be_disabled()
    tab.page.evaluate(ARCHIVE_FULL)
    tab.click("Close", "Not saving")
    expect(tab.text("removes the moves of your 3 oldest games")).to_be_visible()
    assert tab.axe() == []
    tab.click("Make room")
    tab.page.evaluate("freed()")
    tab.slide("LURD")
    expect(tab.button("Not saving")).to_be_hidden()
    assert tab.cells() == tab.reload().cells()
    games = listed(tab, "oldest")
    expect(games).to_have_count(9)
    games.nth(1).click()
    expect(tab.text("no longer kept")).to_be_visible()


def test_undone_moves_stay_undone_in_links_replays_and_past_games(tab):
    tab.open("#play?seed=42").slide("LURD" * 5)
    tab.page.keyboard.type("u" * 8)
    cells = list(reference(42, "LURD" * 3).cells)
    for buttons in (["Menu", "Copy link"], ["Menu", "Replay this game", "Copy link"]):
        tab.page.evaluate("navigator.clipboard.writeText('')")
        tab.click(*buttons)
        assert "&n=12&" in tab.clipboard()
    tab.click("Back to my game")
    games = listed(tab, "newest")
    expect(games).to_contain_text("12 moves")
    games.click()
    assert (tab.cells(), tab.number("Moves")) == (cells, 12)


def test_the_export_has_the_players_date_and_a_finished_game_asks_to_be_kept(new_tab):
    tab = new_tab(timezone_id="Pacific/Auckland")
    tab.page.clock.set_fixed_time("2027-03-04T20:00:00Z")
    tab.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    assert tab.open().export().suggested_filename == "py2048-2027-03-05.json"
    assert not tab.page.evaluate("window.asked")
    tab.open("#play?seed=1&size=3").slide("LURD" * 20)
    tab.page.wait_for_function("() => window.asked")


def test_a_puzzle_is_listed_as_solved_or_not_and_has_no_score(tab):
    tab.open("#play?seed=42").slide("LU")
    for cells, move in (([512, 512], "L"), ([8, 8], "D")):
        tab.open(grid(cells).replace("play", "puzzle")).expect_cells(cells + [0] * 14)
        tab.slide(move)
    results = listed(tab, "score").locator("b")
    expect(results).to_have_text([str(reference(42, "LU").score), "Solved", "Not solved"])


def test_statistics_of_many_games_say_where_they_average_and_round_no_share_to_all(tab):
    records = {}
    for number in range(250):
        game = Game(
            OWN,
            CLASSIC,
            number,
            position=Position(
                square((2048 << (number > 0),) + (0,) * 15),
                (2048 << (number > 0),) + (0,) * 15,
                number,
            ),
        )
        game.accuracy = 500 + number % 2 * 200
        records[f"summary:{number}"] = text_of(summary_of(game) | {"saved": number})
    tab.open().import_file(export_of(records))
    expect(tab.text("Imported")).to_be_visible()
    tab.click("Menu", "Statistics")
    charts = tab.page.get_by_role("dialog").get_by_role("img")
    expect(charts.first).to_have_accessible_name("Scores over 250 games, averages up to 248")
    expect(charts.last).to_have_accessible_name("Accuracy over 250 reviewed games, from 0 to 100")
    expect(tab.text("60.0 in the last 20")).to_be_visible()
    shares = tab.page.get_by_role("list", name="Games reaching each tile").get_by_role("listitem")
    expect(shares).to_have_text(["4096 >99%", "2048 100%"])


def test_the_mark_covers_neither_the_end_of_a_game_nor_the_end_of_the_page(new_tab):
    tab = new_tab(**SMALL_PHONE).open("#play?seed=1&size=3")
    tab.page.evaluate(FULL)
    tab.slide("LURD" * 20)
    tab.click("Dismiss")
    mark = tab.button("Not saving").bounding_box()
    new_game = tab.button("New game").bounding_box()
    assert new_game["y"] + new_game["height"] <= mark["y"]
    tab.page.evaluate("scrollTo(0, 9999)")
    last_card = tab.page.locator("#solver").bounding_box()
    assert last_card["y"] + last_card["height"] <= mark["y"]


def test_a_game_keeps_its_date_when_it_is_looked_at_or_left(tab):
    def dates():
        games = [json.loads(text) for key, text in tab.storage().items() if ":game:" in key]
        return {game["kind"]: game["saved"] for game in games if game["cursor"]}

    tab.open().slide("LURD")
    tab.open("#daily")
    expect(tab.page.get_by_role("heading", name="Today's game")).to_be_visible()
    tab.slide("LURD")
    before = dates()
    tab.click("Back to my game", "New game")
    tab.open("#daily")
    expect(tab.page.get_by_role("heading", name="Today's game")).to_be_visible()
    assert dates() == before and set(before) == {"own", "daily"}


NO_ARCHIVE = (
    """() => { indexedDB.open = () => { throw new DOMException("gone", "UnknownError") } }"""
)
ARCHIVE_PUT = """records => new Promise(done => {
    indexedDB.open("py2048").onsuccess = ({ target }) => {
        const change = target.result.transaction("records", "readwrite");
        for (const key in records) change.objectStore("records").put(records[key], key);
        change.oncomplete = () => done(target.result.close());
    };
})"""


def test_importing_an_earlier_export_changes_nothing(tab):
    tab.open().slide("LURD" * 5)
    earlier = tab.export().path().read_bytes()
    tab.slide("LURD" * 5)
    before = tab.storage(), tab.cells()
    tab.import_file(earlier)
    expect(tab.text("Imported 0 new games. You already had 1.")).to_be_visible()
    assert (tab.storage(), tab.cells()) == before
    expect(listed(tab, "newest")).to_contain_text(["in play"])


def test_an_archive_that_cannot_be_read_is_reported_wherever_it_matters(tab):
    file = export_of(old_games(5)[0])
    tab.open().slide("LURD")
    tab.import_file(file)
    expect(tab.text("Imported 5 games")).to_be_visible()
    tab.page.evaluate(NO_ARCHIVE)
    with tab.page.expect_download():
        tab.click("Menu", "Export saved data")
    expect(tab.alert).to_contain_text("only your 1 recent game for certain. Your older games could")
    tab.import_file(file)
    expect(tab.alert).to_contain_text("Nothing was imported: your older games cannot be read")
    tab.click("Dismiss")
    for dialog in ("Past games", "Statistics"):
        tab.click("Menu", dialog)
        expect(tab.alert).to_contain_text("Your older games cannot be read")
        tab.click("Close")


def test_damage_in_the_archive_hides_no_other_game(tab):
    records, _ = old_games(4)
    tab.open().import_file(export_of(records))
    expect(tab.text("Imported 4 games")).to_be_visible()
    ids = [key.removeprefix("game:") for key in records]
    summaries = {f"summary:{ids[0]}": "{", f"summary:{ids[1]}": 7, f"summary:{ids[2]}": None}
    tab.page.evaluate(ARCHIVE_PUT, summaries | {f"game:{ids[3]}": {"not": "text"}})
    games = listed(tab, "newest")
    expect(games).to_have_count(4)
    games.first.click()
    expect(tab.alert).to_contain_text("Some saved data was damaged")
    expect(tab.button("Not saving")).to_be_hidden()


def test_a_finished_game_stays_finished_after_undo_and_one_with_no_moves_is_not_listed(tab):
    tab.open().slide("LURD")
    tab.page.keyboard.type("uuuu")
    tab.open("#play?seed=1&size=3").slide("LURD" * 20)
    tab.click("New game", "Undo", "Undo", "New game")
    games = listed(tab, "newest")
    expect(games).to_contain_text(["57 moves"])
    expect(games).not_to_contain_text("unfinished")
    games.click()
    expect(tab.text("Move 57 of 57")).to_be_visible()


def test_an_installed_app_that_starts_empty_offers_import(tab):
    expect(tab.open().button("Import your games")).to_be_hidden()
    tab.page.add_init_script("""const real = matchMedia;
        matchMedia = query => query.includes("standalone") ? {matches: true} : real(query)""")
    with tab.page.expect_file_chooser() as chooser:
        tab.reload().click("Import your games")
    file = {"name": "s.json", "mimeType": "text/plain", "buffer": export_of(old_games(2)[0])}
    chooser.value.set_files(file)
    expect(tab.text("Imported 2 games")).to_be_visible()
    expect(tab.button("Import your games")).to_be_hidden()
