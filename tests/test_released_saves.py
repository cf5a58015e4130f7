"""What a released version saved must open whole in every later one. Never edit the fixture."""

from pathlib import Path

from py2048.game import records
from py2048.game.backup import import_all
from py2048.game.position import opening
from saves import MemoryStorage

CASES = Path(__file__).parent / "cases"


def test_format_1():
    storage = MemoryStorage()
    shelf = storage.shelf()
    import_all(shelf, (CASES / "save-v1.json").read_text(encoding="utf-8"))
    store = shelf.store
    games = [shelf.peek(game_id) for game_id, _ in shelf.listing()]
    assert sorted((g.kind, g.size, g.cursor, len(g.timeline), g.seed) for g in games) == [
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
    assert [g.kind for g in games if g.kept_going] == ["link"]
    assert shelf.own_game(4).helped and shelf.own_game(6).undone
    assert shelf.peek(shelf.own_game(4).replaced).position.score == 5912
    assert (shelf.best(4), shelf.best(6)) == (5912, 8104)
    settings = store.load("settings", records.read_settings)
    assert (settings["size"], settings["theme"], settings["letters"]) == (6, "dark", False)
    assert store.load("days", records.read_days) == {"2026-12-25": 9}
    assert store.load("bot:corner", records.read_bot).endswith("# héllo\n")
    assert storage.notices == []
