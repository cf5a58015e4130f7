import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from py2048.site import release
from py2048.site.bundles import BuildError


def test_the_manifest_lists_every_file_that_the_page_can_ask_for():
    files = release.build()
    listed = json.loads(files["release.json"])["files"]
    assert set(files) - set(listed) == {"release.json", "service-worker.js", ".nojekyll"}
    assert all(release.integrity(files[name]) == listed[name] for name in listed)
    config = tomllib.loads((release.SOURCES / "pyscript.toml").read_text())
    named = re.findall(r'(?:href|src)="([^"#]+)"', files["index.html"].decode())
    named += [*config["files"], config["interpreter"], config["pyodide"]]
    named += [icon["src"] for icon in json.loads(files["manifest.json"])["icons"]]
    assert {name.removeprefix("./").partition("?")[0] for name in named} <= set(listed)


def test_no_file_has_a_name_or_content_that_a_host_would_take_for_something_else():
    """tests/other_hosts.py tries real servers. These are the extensions that IIS knows too."""
    known = {"html", "js", "json", "txt", "wasm", "bin", "zip", "png", "svg", "woff2"}
    files = release.build()
    assert {name.rpartition(".")[2] for name in files} == known | {"nojekyll"}
    assert not [name for name, content in files.items() if content.startswith(b"\x1f\x8b")]


def test_the_first_screen_has_the_game_and_a_view_has_only_what_that_lacks():
    files = release.build()
    start, menu = (json.loads(files[f"py/{name}.json"])["files"] for name in ("start", "ui/menu"))
    assert {"py2048/__init__.py", "py2048/game/line.py", "ui/play.py"} <= set(start)
    assert {"ui/menu/markup.html", "ui/sharing.py"} <= set(menu)
    assert not set(start) & set(menu)
    assert all(
        name.startswith(("ui/", "py2048/game/", "py2048/saves/", "py2048/__init__"))
        for name in start
    )


def test_every_runtime_ships_with_its_notice_and_licence():
    files = release.build()
    notices = files["static/NOTICES.txt"].decode()
    folders = {name.split("/")[2] for name in files if name.startswith(release.VENDOR)}
    for folder in folders - {"licences"}:
        assert f"({folder.rpartition('-')[0]}-*)" in notices
    for licence in set(re.findall(r"\b(?:MIT|ISC|\w+-\d\.\d)\b", notices)):
        assert len(files[f"static/vendor/licences/{licence}.txt"]) > 500


def copy_sources(tmp_path):
    (tmp_path / "static").symlink_to(release.SOURCES / "static")
    shutil.copytree(release.SOURCES / "py", tmp_path / "py", ignore=lambda *_: ["py2048"])
    for name in ("index.html", "pyscript.toml", "manifest.json", "service-worker.js"):
        shutil.copy(release.SOURCES / name, tmp_path)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("index.html", "<!-- preloads -->", "", "lacks <!-- preloads"),
        ("index.html", '"pyscript.toml"', "'pyscript.toml'", 'lacks "pyscript.toml"'),
        ("index.html", "board.css?v=dev", "board.css", "must link its stylesheets"),
        ("py/ui/menu/menu.py", "import asyncio", "from . import other", "relative import"),
        ("py/ui/menu/menu.py", "import asyncio", "__import__('ui.dom')", "import by name"),
        ("py/ui/menu/menu.py", "import asyncio", "import ui.nothing", "does not exist"),
        ("py/ui/menu/menu.py", "import asyncio", "import", "menu.py, line 3"),
        ("index.html", '"keep_going"', '"go_on"', "index.html names the intent go_on"),
        ("py/ui/menu/markup.html", "past.export", "past.save", "the intent past.save"),
        ("py/ui/menu/menu.py", '"coach.review"', '"couch.review"', "or job couch.review"),
        ("py/ui/keys.py", '"menu.keys"', '"menu.help"', "keys.py names the intent or job menu"),
        ("py/ui/puzzle/view.py", "solving.daily_puzzle", "solving.daily", "job solving.daily,"),
        ("py/ui/menu/style.css", "var(--muted)", "light-dark(red, blue)", "two hex colours"),
    ],
)
def test_what_would_give_a_broken_site_stops_the_build(tmp_path, name, old, new, cause):
    copy_sources(tmp_path)
    (tmp_path / name).write_text((tmp_path / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BuildError, match=cause):
        release.build(tmp_path)


def test_a_plain_import_is_bundled_too(tmp_path):
    copy_sources(tmp_path)
    with (tmp_path / "py/ui/edit/view.py").open("a") as file:
        file.write("import py2048.saves.statistics\n")
    bundle = json.loads(release.build(tmp_path)["py/ui/edit.json"])
    assert "py2048/saves/statistics.py" in bundle["files"]


def test_an_edit_makes_a_new_release_and_nothing_else_does(tmp_path):
    copy_sources(tmp_path)
    first = release.build(tmp_path)
    assert first == release.build()
    assert not [name for name, content in first.items() if release.STAMP in content]
    with (tmp_path / "py/ui/menu/menu.py").open("a") as file:
        file.write("# edited\n")
    second = release.build(tmp_path)
    assert second["index.html"] != first["index.html"]
    assert b"# edited" in second["py/ui/menu.json"]


def test_the_workers_bundle_runs_the_jobs_with_the_standard_library_alone(tmp_path):
    for name, source in json.loads(release.build()["py/py2048.json"])["files"].items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
    program = "import py2048.jobs.solving, py2048.jobs.lab, py2048.jobs.lab_report"
    subprocess.run([sys.executable, "-S", "-E", "-c", program], cwd=tmp_path, check=True)
