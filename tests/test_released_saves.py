"""What a released version saved must open whole in every later one. Never edit the fixture."""

import json
from pathlib import Path

import pytest

from py2048.game.position import opening
from py2048.game.rules import CLASSIC, rules_of
from py2048.game.transcript import transcript_of
from py2048.saves.daily import solved_days
from py2048.saves.records import own_rules, write_game
from py2048.saves.statistics import Statistics
from py2048.saves.store import text_of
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
    assert sorted(
        (g.mode.name, g.rules.rows, g.cursor, len(g.timeline), g.seed) for g in games
    ) == [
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
        assert game.position == opening(game.rules, game.seed, game.cells)
        while game.redo():
            pass
        assert game.position == game.end
    assert [(g.target, g.par, g.label) for g in games if g.target] == [(128, 7, "easy")]
    assert [g.mode.name for g in games if g.kept_going] == ["link"]
    assert saved.own_game(CLASSIC).helped and saved.own_game(rules_of(6)).undone
    assert saved.read(saved.own_game(CLASSIC).replaced).position.score == 5912
    assert (saved.best(CLASSIC)["score"], saved.best(rules_of(6))["score"]) == (5912, 8104)
    settings = store.settings()
    assert (settings["size"], settings["theme"], settings["letters"]) == (6, "dark", False)
    assert solved_days(store)["days"] == {"2026-12-25": 9}
    assert store.load("bot:corner", dict)["source"].endswith("# héllo\n")
    assert storage.notices == []


@pytest.mark.parametrize("arrival", ["imported", "in place", "in place, then imported"])
def test_format_1_with_the_archive_recorded_spawns_and_the_daily_game(arrival):
    """The fixture was written by release 1b68fd8. Its two 4x4 games of one seed are branches."""
    case = json.loads((Path(__file__).parent / "cases" / "save-v1-archive.json").read_bytes())
    storage = MemoryStorage()
    if arrival != "imported":
        storage.data, storage.archive.data = case["store"], case["archive"]
    past = storage.past()
    if arrival != "in place":
        merge = import_into(past, json.dumps(case["export"]))
        assert (merge.left_out, merge.games) == ([], 5 if arrival == "imported" else 0)
    summaries = done(past.summaries())
    assert sorted((s["kind"], s["size"], s["moves"], s["score"]) for s in summaries) == [
        ("daily", 4, 252, 2900),
        ("import", 4, 50, 416),
        ("own", 3, 35, 212),
        ("own", 4, 408, 5744),
        ("own", 4, 420, 5912),
    ]
    for summary in summaries:
        if summary["size"] == 4:  # The 3x3 game's moves were removed to make room.
            *_, (_, last_move) = transcript_of(done(past.restore(summary["id"]))).walk()
            assert last_move.after.score == summary["score"]
    record = Statistics(summaries, CLASSIC, past.saved.best(CLASSIC))
    assert ([game["score"] for game in record.games], record.best) == ([5744, 2900], 5912)
    assert past.saved.own_game(CLASSIC).cursor == 408 and past.store.settings()["palette"] == "warm"
    assert solved_days(past.store)["late"] == {"2026-12-25": 1}
    assert storage.notices == []


@pytest.mark.parametrize("arrival", ["imported", "in place"])
def test_format_1_with_a_followed_game_and_lessons(arrival):
    """The fixture was written by the page of release 79f2a91."""
    case = json.loads((Path(__file__).parent / "cases" / "save-v1-follow.json").read_bytes())
    storage = MemoryStorage(case["store"] if arrival == "in place" else {})
    past = storage.past()
    if arrival == "imported":
        assert import_into(past, json.dumps(case["export"])).left_out == []
    games = [done(past.restore(summary["id"])) for summary in done(past.summaries())]
    assert sorted((g.mode.name, str(g.rules), g.awaits_tile, g.undone) for g in games) == [
        ("follow", "3", True, False),
        ("link", "3", False, False),
        ("own", "3", False, True),
        ("own", "4", False, False),
    ]
    for game in games:
        saved = json.loads(case["store"]["game:" + game.id])
        assert saved.items() <= json.loads(text_of(write_game(game))).items()
        while game.undo():
            pass
        assert game.position == opening(game.rules, game.seed, game.cells)
    settings = past.store.settings()
    assert (str(own_rules(settings)), settings["lessons"]) == ("3", "corner row")
    assert storage.notices == []
