"""Making tests, checking an output, and never passing off old answers as current."""

import json

import pytest
from playwright.sync_api import expect

from browsing import ROOT, SMALL_PHONE, grid
from plain_wrong_solutions import answers_of
from py2048 import read_grids
from py2048.cli.main import main
from py2048.solver.practice.squares import flat

CASES = ROOT / "tests" / "cases"
HARD = json.loads((CASES / "hard-grids.json").read_text())["past the page's budget"]
CHAIN = "2 2 4\n0 0 8\n0 0 0\n"
BUG = "merges a tile twice in one move"


def field(tab, name):
    return tab.page.get_by_label(name, exact=True)


def answers(tab):
    return tab.page.get_by_role("list", name="Answers").get_by_role("listitem")


def with_options(tab, address=""):
    tab.open(address).page.get_by_role("textbox", name="Grids").click()
    tab.unfold("More options")
    return tab


def check(tab, text, output):
    field(tab, "Grids").evaluate("(box, text) => { box.value = text }", text)
    field(tab, "Output to check").fill(output)
    tab.click("Check" if output else "Solve")


def test_tests_are_made_and_a_wrong_output_gets_the_commands_diagnosis(new_tab, tmp_path, capsys):
    tab = with_options(new_tab(**SMALL_PHONE))
    field(tab, "Most moves").fill("5")
    tab.page.evaluate("Math.random = () => 0")  # This is the seed of the tests.
    tab.click("Make tests", "Cancel", "Make tests", "Copy tests")
    text = tab.clipboard()
    with tab.page.expect_download() as download:
        tab.click("Save tests")
    assert download.value.path().read_text() == text == field(tab, "Grids").input_value()
    given = list(answers_of(BUG, map(flat, read_grids(text)), 5))
    (tmp_path / "out").write_text("\r\n".join(map(str, given)), encoding="utf-16")
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Open output")
    chooser.value.set_files(tmp_path / "out")
    expect(field(tab, "Output to check")).to_have_value("\n".join(map(str, given)))
    tab.click("Check")

    assert main(["check", str(download.value.path()), str(tmp_path / "out"), "--max-moves", "5"])
    *_, departure, _, finding, _ = capsys.readouterr().out.splitlines()
    assert len(given) == 20 and BUG in finding
    for _ in ("before a reload", "after it"):
        expect(tab.text(finding)).to_be_visible()
        tab.page.locator("#wrong-route summary").click()
        expect(tab.text(departure.removeprefix("* "))).to_be_visible()
        expect(tab.page.locator("#wrong-route .marked")).to_have_count(2)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
        assert tab.axe() == []
        tab.reload()


def test_the_first_wrong_grid_of_a_long_list_is_named_and_shown(tab):
    check(
        with_options(tab),
        CHAIN * 600,
        "16\n" * 432 + "32\n" + "16\n" * 100 + "Case 1: <b>no</b>\n" + "16\n" * 66,
    )
    expect(tab.text("The first wrong answer is for grid 433.")).to_be_visible()
    expect(tab.text("598 right and 2 wrong")).to_be_visible()
    wrong = answers(tab).nth(432)
    expect(wrong).to_contain_text("The tiles add up to too little for any tile above 16.")
    top = tab.page.get_by_role("list", name="Answers").bounding_box()["y"]
    assert wrong.bounding_box()["y"] == pytest.approx(top, abs=60)
    tab.click("Go to it")
    expect(wrong).to_be_in_viewport(ratio=0.9)
    expect(answers(tab).nth(533)).to_contain_text("<b>no</b>")


def test_answers_stay_marked_as_old_through_a_reload(tab):
    check(with_options(tab), CHAIN * 2, "16 16")
    expect(tab.text("2 right and 0 wrong")).to_be_visible()
    expect(tab.reload().text("2 right and 0 wrong")).to_be_visible()
    field(tab, "Grids").fill(CHAIN)
    for _ in ("before a reload", "after it"):
        expect(tab.text("for the text and options as they were")).to_be_visible()
        expect(tab.text("Right")).to_have_count(0)
        expect(answers(tab)).to_have_count(2)
        tab.reload()
    field(tab, "Grids").fill(CHAIN * 2)
    tab.click("Solve")
    expect(tab.text("2 right and 0 wrong")).to_be_visible()


def test_an_edit_during_a_run_makes_its_answers_old_and_stop_keeps_them_all(tab):
    field(tab.open(), "Grids").fill(str([HARD] * 20))
    tab.click("Solve")
    expect(answers(tab).nth(1)).to_contain_text("Still searching")
    field(tab, "Grids").fill(CHAIN)
    tab.click("Stop")
    expect(tab.text("for the text and options as they were")).to_be_visible()
    shown = answers(tab).all_text_contents()
    expect(answers(tab.reload())).to_have_text(shown)


def test_solve_starts_again_after_a_stop_that_cut_the_last_route_short(tab):
    field(tab.open(), "Grids").fill(str(HARD))
    tab.click("Solve")
    expect(answers(tab)).to_contain_text("Still searching")
    tab.click("Stop")
    expect(answers(tab)).to_contain_text("a shorter route may exist")
    tab.reload().click("Solve")
    expect(answers(tab)).to_contain_text("Still searching")


def test_an_answer_for_the_board_obeys_most_moves_and_ages_with_the_board(tab):
    with_options(tab, grid([2, 2, 4, 8]))
    field(tab, "Most moves").fill("1")
    field(tab, "Most moves").press("Enter")
    expect(answers(tab)).to_have_attribute("data-tile", "8")
    expect(tab.reload().text("Choose one to watch it")).to_be_visible()
    tab.slide("D")
    expect(tab.text("for the board and options as they were")).to_be_visible()


def test_a_single_cell_is_solved_and_the_limit_on_size_is_told(tab):
    field(with_options(tab), "Most moves").fill("5")
    check(tab, "1\n16\n2\n2 2\n2 2", "")
    expect(answers(tab)).to_contain_text(["16 with no moves", "8 in 2 moves"])
    check(tab, "21\n" + ("2 " * 21 + "\n") * 21, "")
    expect(tab.alert).to_contain_text("the largest is 20x20")


def test_example_replaces_a_long_faulty_text_and_its_output_at_once_and_can_be_undone(tab):
    text = "2 4 0 0\n" * 4000 + "12 0 0 0\n" + "2 4 0 0\n" * 3999
    check(with_options(tab), text, "4 4")
    expect(tab.alert).to_contain_text("12 is not a tile")
    tab.click("Example")
    expect(field(tab, "Output to check")).to_have_value("")
    assert len(read_grids(field(tab, "Grids").input_value())) == 5
    tab.page.keyboard.press("Control+z")
    expect(field(tab, "Grids")).to_have_value(text)
    expect(field(tab, "Output to check")).to_have_value("4 4")


def test_an_option_in_force_is_in_sight(tab, tmp_path):
    check(with_options(tab), CHAIN * 5, "16 " * 5)
    expect(tab.text("5 right and 0 wrong")).to_be_visible()
    field(tab, "Most moves").fill("1")
    tab.text("More options").click()
    expect(tab.text("In force: Most moves is 1, and an output will be checked.")).to_be_visible()
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Open file")
    chooser.value.set_files(CASES / "contest-sample.in")
    tab.text("More options").click()
    expect(tab.text("In force: Most moves is 1.")).to_be_visible()
    tab.click("Solve")
    expect(tab.text("5 answers.")).to_be_visible()
    expect(field(tab, "Most moves")).to_be_visible()


@pytest.mark.parametrize(
    ("text", "output", "said"),
    [
        ("", "4", "the Grids box is empty"),
        (CHAIN, " ", "no output to check"),
        (CHAIN, "# nothing", "0 answers for 1 grid"),
        (CHAIN, "Answer: 8, bound: 16", "Line 1"),
    ],
)
def test_check_gives_a_verdict_or_an_error_and_never_plain_answers(tab, text, output, said):
    check(with_options(tab), text, output)
    expect(tab.alert).to_contain_text(said)
    expect(answers(tab)).to_have_count(0)


def test_text_typed_while_tests_are_made_is_kept(tab):
    field(with_options(tab), "Most moves").fill("2")
    tab.click("Make tests")
    field(tab, "Grids").press_sequentially("2 2 4")
    tab.click("Copy tests")
    assert len(read_grids(tab.clipboard())) == 20
    expect(field(tab, "Grids")).to_have_value("2 2 4")
