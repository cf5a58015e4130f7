import json
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from py2048.cli.export import RECORD
from py2048.cli.main import main
from py2048.site import release


def site(version, *extra):
    """A small site, with its manifest."""
    names = ["index.html", "py/main.py", "py/worker.py", "py/start.json", "static/boot.js", *extra]
    files = {name: f"{name} {version}".encode() for name in names}
    hashes = {name: release.integrity(content) for name, content in files.items()}
    return files | {"release.json": json.dumps({"id": f"{version:012}", "files": hashes}).encode()}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def export(tmp_path, monkeypatch):
    def export(files):
        monkeypatch.setattr(release, "build", lambda: files)
        return main(["export", str(tmp_path / "site")])

    return export


def test_exporting_again_drops_our_old_files_and_keeps_the_users(tmp_path, export):
    old = site(1, "static/old/gone.css", "static/edited.css")
    export(old)
    mine = {"CNAME": b"mine", "static/edited.css": b"mine"}
    write(tmp_path / "site", mine)
    assert export(site(2)) == 0
    assert contents(tmp_path / "site") == site(2) | mine
    assert not (tmp_path / "site/static/old").exists()


@pytest.mark.parametrize(
    "mine",
    [
        {"release.json": b'{"files": ["notes.txt", "index.html"]}', "notes.txt": b"mine"},
        {"release.json": b"[]"},
        {"index.html/page": b"mine"},
        {
            "release.json": json.dumps(
                {"id": "0" * 12, "files": {"index.html": release.integrity(b"mine")}}
            ).encode(),
            "index.html": b"mine",
        },
        site(1) | {"index.html": b"edited since"},
        site(1) | {"service-worker.js": b"mine"},
    ],
    ids=range(6),
)
def test_what_no_export_wrote_is_left_as_it_is(tmp_path, export, capsys, mine):
    write(tmp_path / "site", mine)
    assert export(site(2, "service-worker.js")) == 2
    assert "not from an earlier export" in capsys.readouterr().err
    assert contents(tmp_path / "site") == mine


def test_a_record_cannot_name_files_outside_the_folder(tmp_path, export):
    files = site(1, "../outside", str(tmp_path / "absolute"))
    record = {"py2048": {name: [release.integrity(content)] for name, content in files.items()}}
    write(tmp_path / "site", files | {RECORD: json.dumps(record).encode()})
    assert export(site(2)) == 0
    assert (tmp_path / "outside").exists() and (tmp_path / "absolute").exists()


@pytest.mark.parametrize("writes", range(9))
@pytest.mark.parametrize("earlier", [{}, site(1, "one.css")], ids=["new", "again"])
def test_an_interrupted_export_does_not_block_the_next(tmp_path, export, earlier, writes):
    export(earlier)
    whole, left = Path.write_bytes, iter(range(writes))

    def interrupted(path, content):
        if next(left, None) is None:
            whole(path, content[:3])
            raise KeyboardInterrupt
        whole(path, content)

    with patch.object(Path, "write_bytes", interrupted):
        assert export(site(2, "two.css")) == 130
    assert export(site(3)) == 0
    assert contents(tmp_path / "site") == site(3)


@pytest.mark.slow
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


@pytest.mark.parametrize("ending", ["", "/", "/index.html", "/#daily"])
def test_the_sites_address_goes_into_the_preview_image(monkeypatch, tmp_path, ending):
    monkeypatch.setattr(release, "build", lambda address: {"address": address.encode()})
    assert main(["export", str(tmp_path), "--site", "https://example.org/2048" + ending]) == 0
    assert (tmp_path / "address").read_text() == "https://example.org/2048/"


def test_an_address_that_is_none_is_refused(tmp_path, capsys):
    assert main(["export", str(tmp_path / "site"), "--site", "example.org"]) == 2
    assert "--site must be an address" in capsys.readouterr().err and not any(tmp_path.iterdir())


@pytest.mark.slow
def test_the_page_has_a_title_a_description_and_an_image_for_previews():
    files = release.build(address="https://example.org/a&b/")
    tags = dict(re.findall(r'property="og:(\w+)" content="(.+)"', files["index.html"].decode()))
    assert tags["title"] and tags["description"]
    assert tags["image"] == "https://example.org/a&amp;b/static/preview.png"
    assert tags["url"] == "https://example.org/a&amp;b/"
    assert files["static/preview.png"].startswith(b"\x89PNG")
