import time

from browsing import PHONE, grid, reference

STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}


def swipe(devtools, x, y, way, distance=90, fingers=1):
    """A real touch, which the browser would scroll with if the page let it."""
    across, down = STEPS[way]
    for kind, part in (("touchStart", 0), ("touchMove", 0.3), ("touchMove", 1)):
        at = {"x": x + across * distance * part, "y": y + down * distance * part}
        points = [at | {"y": at["y"] + 40 * n, "id": n} for n in range(fingers)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_swipes_on_beside_and_under_the_board_move_and_never_scroll(new_tab):
    tab = new_tab(**PHONE).open("#play?seed=5")
    devtools = tab.page.context.new_cdp_session(tab.page)
    box = tab.board.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    starts = [(*middle, way) for way in "LURD" * 4] + [
        (box["x"] - 6, middle[1], "R"),
        (box["x"] + box["width"] + 6, middle[1], "L"),
        (middle[0], box["y"] - 6, "D"),
        (middle[0], box["y"] + box["height"] + 6, "U"),
        *[(middle[0], 740, way) for way in "LUR"],  # This is in the space under the cards.
    ]
    for start in starts:
        swipe(devtools, *start)
    tab.expect_cells(reference(5, "".join(way for *_, way in starts)).cells)
    assert tab.page.evaluate("[scrollY, location.hash]") == [0, "#play?seed=5"]


def test_the_first_tap_after_a_quick_swipe_presses_its_button(new_tab):
    tab = new_tab(**PHONE).open("#play?seed=5")
    devtools = tab.page.context.new_cdp_session(tab.page)
    undo = tab.button("Undo").bounding_box()
    start = tab.cells()
    for way in "LRUD":
        across, down = STEPS[way]
        now = time.time()
        for step, kind in enumerate(["touchStart"] + ["touchMove"] * 5 + ["touchEnd"]):
            at = {"x": 195 + 30 * step * across, "y": 300 + 30 * step * down}
            touch = {"type": kind, "touchPoints": [] if kind == "touchEnd" else [at]}
            devtools.send("Input.dispatchTouchEvent", touch | {"timestamp": now + step * 0.008})
        assert tab.cells() != start
        tab.page.touchscreen.tap(undo["x"] + 20, undo["y"] + 20)
        tab.expect_cells(start)


def test_a_tap_or_a_pinch_is_no_move_but_a_mouse_drag_is(new_tab):
    tab = new_tab(**PHONE).open(grid([0, 2], "&spawn=off"))
    devtools = tab.page.context.new_cdp_session(tab.page)
    swipe(devtools, 200, 300, "L", distance=8)
    swipe(devtools, 200, 300, "D", fingers=2)
    tab.page.mouse.move(200, 300)
    tab.page.mouse.down()
    tab.page.mouse.move(300, 300, steps=4)
    tab.page.mouse.up()
    tab.expect_cells([0, 0, 0, 2] + [0] * 12)
    assert "scal" not in tab.page.locator("meta[name=viewport]").get_attribute("content").replace(
        "initial-scale", ""
    )
