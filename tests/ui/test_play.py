from playwright.sync_api import expect

from browsing import grid, reference

WIN_AND_STUCK = [1024, 1024, 8, 16, 16, 32, 64, 128, 8, 16, 32, 64, 16, 32, 64, 128]


def visible_tiles(tab):
    """The grid as drawn, once the animation has ended, from where each tile is on screen."""
    tab.page.evaluate("Promise.all(document.getAnimations().map(a => a.finished))")
    return tab.page.evaluate("""() => [...document.querySelectorAll("#cells td")].map(cell => {
        const box = cell.getBoundingClientRect();
        return [...document.querySelectorAll("#tiles .tile")].filter(tile => {
            const at = tile.getBoundingClientRect();
            return getComputedStyle(tile).visibility == "visible" && at.left >= box.left &&
                at.right <= box.right && at.top >= box.top && at.bottom <= box.bottom;
        }).map(tile => +tile.textContent);
    })""")


def test_a_seeded_game_played_to_its_loss_is_the_native_game(tab):
    tab.open("#play?seed=42")
    assert tab.cells() == list(reference(42, "").cells)
    moves = "LURD" * 120
    final = reference(42, moves)
    tab.slide(moves)
    expect(tab.text("Game over")).to_be_visible()
    assert tab.cells() == list(final.cells)
    assert visible_tiles(tab) == [[tile] for tile in final.cells]
    assert tab.number("Score") == tab.number("Best") == final.score
    tab.click("Undo")
    expect(tab.text("Game over")).to_be_hidden()
    assert tab.cells() != list(final.cells)
    tab.click("Redo", "Try again")
    assert tab.cells() == list(reference(42, "").cells)


def test_the_reported_merges(tab):
    for row, key, expected, points in (
        ([8, 8, 16, 0], "L", [16, 16, 0, 0], 16),
        ([2, 2, 2, 2], "R", [0, 0, 4, 4], 8),
        ([2, 2, 2, 0], "L", [4, 2, 0, 0], 4),
        ([0, 4, 4, 4], "R", [0, 0, 4, 8], 8),
        ([65536, 65536, 0, 0], "L", [131072, 0, 0, 0], 131072),
    ):
        tab.open(grid(row, "&spawn=off")).expect_cells(row + [0] * 12)
        tab.slide(key)
        assert (tab.cells(), tab.number("Score")) == (expected + [0] * 12, points)


def test_a_move_that_changes_nothing_spawns_nothing_and_is_not_history(tab):
    tab.open(grid([2, 4])).slide("LU")
    assert tab.cells() == [2, 4] + [0] * 14
    expect(tab.button("Undo")).to_be_disabled()


def test_a_win_is_shown_even_when_no_move_remains(tab):
    tab.open(grid(WIN_AND_STUCK)).slide("L")
    expect(tab.text("You win")).to_be_visible()
    expect(tab.button("Keep going")).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(tab.text("Game over")).to_be_visible()


def test_keep_going_survives_a_reload(tab):
    start = [1024, 1024, 0, 0, 2, 2] + [0] * 10
    tab.open(grid(start, "&seed=3")).slide("L")
    tab.reload().click("Keep going")
    tab.slide("RDLU")
    tab.reload()
    after = reference(3, "LRDLU", cells=start)
    assert (tab.cells(), tab.number("Score")) == (list(after.cells), after.score)
    expect(tab.button("Keep going")).to_be_hidden()


def test_fast_keys_undos_and_redos_all_count_and_leave_no_stray_tiles(tab):
    tab.open("#play?seed=7&size=5")
    moves = "LDRDLURD" * 10
    tab.slide(moves)
    for key, times in (("u", 70), ("r", 45), ("Control+z", 5), ("Control+Shift+z", 30)):
        for _ in range(times):
            tab.page.keyboard.press(key)
        assert visible_tiles(tab) == [[tile] if tile else [] for tile in tab.cells()]
    assert tab.cells() == list(reference(7, moves, size=5).cells)


def test_tiles_slide_pop_and_appear_while_the_table_is_already_current(tab):
    tab.open(grid([0, 2, 0, 2, 0, 0, 0, 4], "&seed=1"))
    tab.page.evaluate("""addEventListener("keydown", () => window.seen = {
        first: document.querySelector("#cells td").textContent,
        columns: [...document.querySelectorAll(".slides .tile, .pops")].map(tile => Math.round(
            (tile.getBoundingClientRect().x - tiles.getBoundingClientRect().x)
                / tiles.offsetWidth * 4
        )).sort((a, b) => !a - !b || a - b),
        motions: document.getAnimations()
            .map(motion => [motion.animationName, motion.effect.getTiming().duration]),
    })""")
    tab.slide("L")
    seen = tab.page.evaluate("seen")
    assert seen["first"] == "4"
    assert ["slide", 100] in seen["motions"]
    assert seen["columns"] == [1, 3, 3, 0]  # the three that slide start where they were
    assert {"pop", "appear"} <= {name for name, _ in seen["motions"]}


def test_new_game_can_be_undone_and_redone_even_after_a_reload(tab):
    tab.open().slide("LURDLURD")
    old = tab.cells(), tab.number("Score")
    tab.click("New game")
    fresh = tab.cells()
    assert sum(map(bool, fresh)) == 2
    tab.page.keyboard.press("Enter")  # must not press New game again
    tab.reload().click("Undo")
    assert (tab.cells(), tab.number("Score")) == old
    tab.click("Redo")
    assert tab.cells() == fresh


def test_a_held_undo_stops_at_the_start_and_a_stray_key_then_loses_nothing(tab):
    tab.open().slide("LURD")
    tab.click("New game")
    start = tab.cells()
    tab.slide("LURD" * 10)
    score = tab.number("Score")
    for _ in range(60):
        tab.page.keyboard.down("u")
    tab.page.keyboard.up("u")
    assert tab.cells() == start
    tab.slide("RDLU")
    expect(tab.text("kept in Past games")).to_be_visible()
    tab.click("Menu", "Past games")
    tab.page.get_by_role("button", name=f"{score} points").first.click()
    assert tab.number("Score") == score


def test_new_game_from_a_link_can_be_undone_and_spares_a_game_under_way(tab):
    linked = list(reference(3, "LD").cells)
    tab.open("#play?seed=3").slide("LD")
    tab.click("New game", "Undo")
    assert tab.cells() == linked
    tab.click("Redo")
    expect(tab.button("Back to my game")).to_be_hidden()  # there was none, so this is it
    tab.slide("LURD")
    own = tab.cells()

    tab.open("#play?seed=3&size=5").click("New game")
    assert (len(tab.cells()), sum(map(bool, tab.cells()))) == (25, 2)
    tab.click("Undo")
    assert tab.cells() == list(reference(3, "", size=5).cells)
    tab.click("Back to my game")
    assert tab.cells() == own
