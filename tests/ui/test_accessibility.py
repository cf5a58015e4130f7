import colorsys
import itertools
import math
import re

import pytest
from playwright.sync_api import expect

from browsing import PHONE, grid


def luminance(colour, weights=(0.2126, 0.7152, 0.0722)):
    channels = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
    return sum(weight * channel for weight, channel in zip(weights, channels, strict=True))


def colours(tab, selector, name):
    found = tab.page.locator(selector).evaluate_all(
        "(all, name) => all.map(e => getComputedStyle(e)[name])", name
    )
    return [[int(part) / 255 for part in re.findall(r"\d+", text)[:3]] for text in found]


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["light", "dark"])
def test_axe_finds_nothing_in_any_view(new_tab, options):
    """The Lab has a test of its own."""
    tab = new_tab(**options)

    def check(text):
        expect(tab.text(text).first).to_be_visible()
        assert tab.axe() == [], text

    tab.open("#nowhere")
    check("no such view")
    tab.click("Dismiss")
    tab.open("#play?seed=1").slide("LURD" * 5)
    for buttons, text in (
        (["Menu"], "More ways to play"),
        (["Past games"], "unfinished"),
        (["Close", "Menu", "How to play"], "This list"),
        (["Close", "Hint"], "best"),
        (["Autoplay"], "Any key takes"),
        (["Autoplay", "Menu", "Review this game"], "Start"),
        (["Menu", "Replay this game"], "Play from here"),
        (["Menu", "Set up a position"], "Choose a cell"),
        (["Solve"], "1 answer"),
        (["Example", "Solve"], "5 answers"),
    ):
        tab.click(*buttons)
        check(text)
    tab.page.get_by_role("textbox", name="Grids").fill("1 2 3")
    tab.click("Solve")
    expect(tab.alert).to_be_visible()
    tab.page.keyboard.press("Escape")
    tab.open("#puzzle")
    check("proven the fewest")
    tab.open(grid([1024, 1024])).slide("L")
    check("You win")


# Roughly how red, green and blue each count toward the luminance
# seen with normal vision, protanopia, deuteranopia and tritanopia.
VISIONS = [(0.2126, 0.7152, 0.0722), (0.114, 0.783, 0.103), (0.278, 0.667, 0.055)]
VISIONS += [(0.211, 0.699, 0.090)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_tiles_are_legible_unlike_their_neighbours_and_in_order_for_any_eye(new_tab, scheme):
    tab = new_tab(color_scheme=scheme).open(grid([1 << n for n in range(1, 31)] + [0] * 6))
    tab.click("Menu")
    tab.unfold("Settings")
    for palette in ("spectrum", "warm"):
        tab.page.get_by_label("Colours").select_option(palette)
        faces = colours(tab, ".tiles .tile", "backgroundColor")
        figures = colours(tab, ".tiles .tile", "color")
        assert len(faces) == 30
        for face, figure in zip(faces, figures, strict=True):
            darker, lighter = sorted(map(luminance, (face, figure)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, face
        for one, other in itertools.pairwise(faces):
            assert math.dist(one, other) > 0.12, (palette, one)
        for weights in VISIONS:
            seen = [luminance(face, weights) for face in faces[:10]]
            assert seen == sorted(seen, reverse=scheme == "light"), (palette, weights)
    assert colours(tab.reload(), ".tiles .tile", "backgroundColor") == faces


def test_a_tile_has_one_hue_in_both_themes_and_the_largest_are_bright_and_unlike(tab):
    tab.open(grid([1 << n for n in range(3, 19)]))
    light = colours(tab, ".tiles .tile", "backgroundColor")
    tab.page.emulate_media(color_scheme="dark")
    for one, other in zip(light, colours(tab, ".tiles .tile", "backgroundColor"), strict=True):
        apart = abs(colorsys.rgb_to_hsv(*one)[0] - colorsys.rgb_to_hsv(*other)[0])
        assert min(apart, 1 - apart) < 0.05, one
    for one, other in itertools.combinations(light[8:], 2):
        assert math.dist(one, other) > 0.25 and max(one) > 0.7, (one, other)


def test_the_theme_follows_the_system_until_overridden(new_tab):
    tab = new_tab(color_scheme="dark").open()

    def dark():
        return luminance(colours(tab, "body", "backgroundColor")[0]) < 0.1

    assert dark()
    tab.click("Menu")
    tab.unfold("Settings")
    tab.page.get_by_label("Theme").select_option("light")
    assert not dark()
    tab.page.route("**/micropython.wasm", lambda route: None)  # before Python, so with no flash
    tab.page.reload(wait_until="domcontentloaded")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(245, 246, 250)")


def test_a_screen_reader_gets_the_tiles_and_a_brief_account_of_each_move(tab):
    tab.open(grid([2, 2, 0, 0, 0, 0, 0, 0, 8], "&seed=1")).slide("L")
    cells = tab.cells()
    rows = tab.board.get_by_role("row")
    assert [row.get_by_role("cell").count() for row in rows.all()] == [3, 3, 3]
    spoken = re.findall(r'cell "(\w+)"', tab.page.locator("#board").aria_snapshot())
    assert spoken == [str(tile or "empty") for tile in cells]
    (new,) = [cell for cell, tile in enumerate(cells) if tile and cell not in (0, 6)]
    where = f"row {new // 3 + 1}, column {new % 3 + 1}"
    expect(tab.page.locator("[role=status]")).to_have_text(
        f"Left. Made 4. Score 4. New {cells[new]} at {where}."
    )


def test_tab_reaches_every_control_and_shows_where_it_is(tab):
    tab.open()
    today = "Today: 0 day streak, game not done, puzzle not done"
    reached = []
    for _ in range(12):
        tab.page.keyboard.press("Tab")
        focused = tab.page.locator(":focus")
        expect(focused).to_have_css("outline-style", "solid")
        reached.append(focused.evaluate("e => e.ariaLabel || e.innerText || e.id"))
    assert reached == [
        *("Play", "Learn", today, "Lab", "Menu", "New game", "Undo", "Hint"),
        *("Grids", "Solve", "Example", "More options, and testing your program"),
    ]


def test_reduced_motion_and_forced_colours(new_tab):
    tab = new_tab(reduced_motion="reduce", forced_colors="active").open(grid([0, 2, 2]))
    tab.page.evaluate("addEventListener('keydown', () => moving = document.getAnimations().length)")
    tab.slide("L")
    assert tab.page.evaluate("moving") == 0
    tiles = tab.page.locator(".tiles .tile:visible")
    expect(tiles).to_have_count(2)
    expect(tiles.first).to_have_css("outline-style", "solid")
