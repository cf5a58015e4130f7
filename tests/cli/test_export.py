import json

from playwright.sync_api import expect

from py2048.cli.main import main


def test_exporting_again_drops_what_the_site_no_longer_has_and_keeps_the_users_files(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    assert main(["export", str(tmp_path)]) == 0
    manifest = json.loads((tmp_path / "release.json").read_text())
    manifest["files"]["static/old.css"] = ""
    (tmp_path / "release.json").write_text(json.dumps(manifest))
    (tmp_path / "static/old.css").write_text("")
    assert main(["export", str(tmp_path)]) == 0
    assert not (tmp_path / "static/old.css").exists()
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_it_never_overwrites_someone_elses_page(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    for folder, cause in ((tmp_path, "not from an earlier"), (tmp_path / "index.html", "cannot")):
        assert main(["export", str(folder)]) == 2
        assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_opened_from_disk_the_page_says_what_to_do(tmp_path, tab):
    assert main(["export", str(tmp_path)]) == 0
    tab.page.goto((tmp_path / "index.html").as_uri())
    expect(tab.alert).to_contain_text("opened from disk")
    expect(tab.alert).to_contain_text("py2048 serve")
    assert tab.board.bounding_box()["height"] > 400
    tab.page.close()
    tab.complaints.clear()
