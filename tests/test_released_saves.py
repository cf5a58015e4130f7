"""What a released version saved must open whole in every later one. Never edit the fixture."""

import json
from pathlib import Path

import pytest

from py2048.game.position import opening
from py2048.saves.daily import solved_days
from saving import MemoryStorage, done, import_into, tidy

FILE = (Path(__file__).parent / "cases" / "save-v1.json").read_text(encoding="utf-8")
RECORDS = json.loads(FILE)["records"]


@pytest.mark.parametrize("arrival", ["imported", "in place", "in place, then archived"])
def test_format_1(arrival):
    storage = MemoryStorage({} if arrival == "imported" else RECORDS)
    past = storage.past()
    saved, store = past.saved, past.store
    ids = [key.removeprefix("game:") for key in RECORDS if key.startswith("game:")]
    if arrival == "imported":
        assert import_into(past, FILE).left_out == []
    elif arrival != "in place":
        tidy(past, recent=1)
        assert len(saved.ids()) < len(ids) and storage.archive.data
    games = [done(past.restore(game_id)) for game_id in ids]
    assert sorted((g.mode.name, g.size, g.cursor, len(g.timeline), g.seed) for g in games) == [
        ("link", 4, 1, 1, 3),
        ("own", 4, 10, 10, 7),
        ("own", 4, 420, 420, 42),
        ("own", 6, 595, 600, 42),
        ("puzzle", 3, 1, 1, None),
        ("replay", 4, 100, 420, 42),
    ]
    for game in games:
        while game.undo():
            pass
        assert game.position == opening(game.size, game.seed, game.cells)
        while game.redo():
            pass
        assert game.position == game.end
    assert [(g.target, g.par, g.label) for g in games if g.target] == [(128, 7, "easy")]
    assert [g.mode.name for g in games if g.kept_going] == ["link"]
    assert saved.own_game(4).helped and saved.own_game(6).undone
    assert saved.read(saved.own_game(4).replaced).position.score == 5912
    assert (saved.best(4)["score"], saved.best(6)["score"]) == (5912, 8104)
    settings = store.settings()
    assert (settings["size"], settings["theme"], settings["letters"]) == (6, "dark", False)
    assert solved_days(store)["days"] == {"2026-12-25": 9}
    assert store.load("bot:corner", dict)["source"].endswith("# héllo\n")
    assert storage.notices == []
