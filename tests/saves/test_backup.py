import json

from py2048.saves.backup import BackupError
from py2048.saves.daily import remember_day, solved_days
from saving import (
    MemoryStorage,
    done,
    exported,
    import_into,
    message_of,
    play_on,
    replace_game,
    tidy,
)


def player(moves, source):
    storage = MemoryStorage()
    past = storage.past()
    game = play_on(past.saved.own_game(6), moves)
    past.saved.save(game)
    past.store.save("bot:mine", {"source": source})
    remember_day(past.store, f"2026-01-{moves % 28 + 1:02d}", moves, "2026-01-01")
    return storage, past, game


def records_in(past):
    records = json.loads(exported(past))["records"]
    return {
        key: text if key.startswith("page:") else json.loads(text) for key, text in records.items()
    }


def test_an_export_imports_whole_and_twice_changes_nothing():
    _, past, _ = player(600, "# héllo 🙂 </script>\n")
    past.saved.save(play_on(replace_game(past.saved, 6), 520))
    tidy(past, recent=0)
    for has_archive in (True, False):
        elsewhere = MemoryStorage()
        elsewhere.archive.blocked = not has_archive
        for _ in range(2):
            assert import_into(elsewhere.past(), exported(past)).games == 2
            assert records_in(elsewhere.past()) == records_in(past)
        assert len(elsewhere.games().own_game(6).timeline.letters()) == 520


def test_importing_loses_nothing_that_was_here():
    _, theirs, their_game = player(30, "theirs")
    _, ours, our_game = player(200, "ours")
    import_into(ours, exported(theirs))
    assert ours.saved.own_game(6).position == their_game.position
    assert ours.saved.open(our_game.id).position == our_game.position
    assert ours.saved.best(6)["score"] == our_game.position.score
    assert len(solved_days(ours.store)["days"]) == 2
    sources = [ours.store.load(key, dict)["source"] for key in ours.store.names("bot:")]
    assert sources == ["theirs", "ours"]


def test_an_untouched_game_never_replaces_one_under_way():
    _, theirs, _ = player(0, "")
    _, ours, game = player(40, "")
    import_into(ours, exported(theirs))
    assert ours.saved.own_game(6).id == game.id


def test_of_two_copies_of_a_game_both_stay_and_the_later_is_in_play():
    _, past, game = player(30, "")
    older = exported(past).replace(str(game.saved), "5")
    past.saved.save(play_on(game, 10))
    newer = exported(past)
    for first, second in ((older, newer), (newer, older)):
        here = MemoryStorage().past()
        for text in (first, second, first):
            import_into(here, text)
        assert sorted([each["moves"] for each in done(here.summaries())]) == [30, 40]
        assert here.saved.own_game(6).cursor == 40


def test_a_damaged_record_is_left_out_and_named_and_the_rest_is_taken():
    _, source, game = player(600, "mine")
    for key, text in (
        ("best:4", '{"version": 2}'),
        ("best:9", '{"version": 1, "score": 1}'),
        ("game:other", '{"version": 1}'),
        ("summary:other", '{"version": 1}'),
        ("page:0123456789abcdef", "x"),
        ("bot:x", 3),
        ("unknown", '{"version": 1}'),
    ):
        file = json.loads(exported(source))
        file["records"][key] = text
        here = MemoryStorage().past()
        assert import_into(here, json.dumps(file)).left_out == [key]
        assert here.saved.own_game(6).position == game.position and here.store.read("bot:mine")


def test_another_kind_of_file_changes_nothing():
    storage, past, _ = player(5, "")
    before = dict(storage.data)
    for text, cause in (
        ('{"version": 1, "format": "other", "records": {}}', "not a file"),
        ('{"version": 2}', "newer version"),
    ):
        assert cause in message_of(BackupError, import_into, past, text)
        assert storage.data == before
