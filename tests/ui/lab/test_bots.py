"""The editor, and keeping bots."""

from playwright.sync_api import expect

from browsing import PHONE
from lab_driving import Lab
from py2048 import bots

IN_THE_LAB = [name for name in bots.NAMES if name != "perfect"]  # The Lab plays only 4x4.


def test_each_built_in_bot_is_offered_with_its_source(tab):
    lab = Lab(tab)
    expect(lab.bot.get_by_role("option")).to_have_text(list(IN_THE_LAB))
    for name in IN_THE_LAB:
        lab.bot.select_option(name)
        assert lab.download("Download bot") == (f"{name}.py", bots.source(name))


def test_edits_are_saved_as_a_copy_that_other_tabs_follow(tab, new_tab):
    lab = Lab(tab)
    lab.write("# première")
    expect(lab.bot).to_have_value("my-random")
    lab.field("Games").fill("77")
    tab.reload()
    expect(lab.editor).to_have_text("# première")
    expect(lab.field("Games")).to_have_value("77")

    lab.bot.select_option("random")
    expect(lab.editor).to_contain_text("sample_without")
    lab.write("# second")
    expect(lab.bot).to_have_value("my-random-2")
    Lab(new_tab(beside=tab)).write("# from elsewhere")
    expect(lab.editor).to_have_text("# from elsewhere")

    tab.page.once("dialog", lambda dialog: dialog.accept('<b>"A" & B'))
    tab.click("Rename")
    expect(lab.bot.get_by_role("option")).to_have_text([*IN_THE_LAB, '<b>"A" & B', "my-random"])
    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.click("Delete")
    expect(lab.bot.get_by_role("option")).to_have_text([*IN_THE_LAB, "my-random"])


def test_files_open_without_replacing_a_bot_or_running(tab):
    lab = Lab(tab)

    def open_file(content):
        with tab.page.expect_file_chooser() as chooser:
            tab.click("Open file")
        chooser.value.set_files({"name": "greedy.py", "mimeType": "text/plain", "buffer": content})

    open_file("# é\r\nx = 1\r\n".encode("utf-8-sig"))
    expect(lab.bot).to_have_value("greedy-2")
    assert lab.download("Download bot") == ("greedy-2.py", "# é\nx = 1\n")
    expect(lab.status).to_be_hidden()
    for content, message in (b"# \xe9", "not UTF-8"), (b"#" * 1_000_001, "too large"):
        open_file(content)
        expect(lab.error).to_contain_text(message)
        expect(lab.bot).to_have_value("greedy-2")


def test_the_keyboard_can_indent_leave_the_editor_and_run(tab):
    lab, keys = Lab(tab), tab.page.keyboard
    lab.write("x")
    keys.press("Tab")
    assert lab.download("Download bot")[1] == "    x"
    keys.press("Tab")
    expect(lab.editor).to_be_focused()
    keys.press("Escape")
    keys.press("Tab")
    expect(tab.button("Rename")).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("Control+Enter")
    expect(tab.button("Stop")).to_be_enabled()


def test_a_bot_chosen_before_the_editor_has_loaded_stays_chosen(new_tab):
    tab, held = new_tab(service_workers="block"), []
    tab.page.route("**/editor.js*", lambda route: held.append(route))
    tab.open("#lab")
    tab.page.get_by_role("combobox", name="Bot").select_option("greedy")
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].continue_()
    expect(tab.page.get_by_role("textbox", name="Bot code")).to_contain_text("most points now")
    tab.complaints.clear()  # that the service worker is blocked


def test_an_edit_that_cannot_be_stored_is_not_called_saved_and_a_phone_gets_one_worker(new_tab):
    tab = new_tab(**PHONE)
    tab.page.add_init_script("delete Navigator.prototype.deviceMemory")
    lab = Lab(tab)
    expect(lab.field("Workers")).to_have_value("1")
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    lab.write("# mine")
    expect(tab.page.locator("#toast")).to_contain_text("could not be saved")
