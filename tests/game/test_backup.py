import json

from py2048.game import records
from py2048.game.backup import BackupError, export_all, import_all, remember_day
from saves import MemoryStorage, message_of, play_on


def player(moves, source):
    storage = MemoryStorage()
    shelf = storage.shelf()
    game = play_on(shelf.own_game(6), moves)
    shelf.save(game)
    shelf.store.save("bot:mine", {"source": source})
    remember_day(shelf.store, f"2026-01-{moves % 28 + 1:02d}", moves)
    return storage, shelf, game


def test_an_export_imports_whole_and_twice_changes_nothing():
    storage, shelf, _ = player(600, "# héllo 🙂 </script>\n")
    elsewhere = MemoryStorage()
    for _ in range(2):
        import_all(elsewhere.shelf(), export_all(shelf.store))
        assert sorted(elsewhere.data) == sorted(storage.data)
        for key, text in storage.data.items():
            assert elsewhere.data[key] == text or json.loads(elsewhere.data[key]) == json.loads(
                text
            )


def test_importing_loses_nothing_that_was_here():
    _, theirs, their_game = player(30, "theirs")
    _, ours, our_game = player(200, "ours")
    import_all(ours, export_all(theirs.store))
    assert ours.own_game(6).position == their_game.position
    assert ours.open(our_game.id).position == our_game.position
    assert ours.best(6) == our_game.position.score
    assert len(ours.store.load("days", records.read_days)) == 2
    sources = [ours.store.load(key, records.read_bot) for key in ours.store.names("bot:")]
    assert sources == ["theirs", "ours"]


def test_an_older_copy_of_a_game_does_not_erase_later_moves():
    _, shelf, game = player(30, "")
    older = export_all(shelf.store)
    shelf.save(play_on(game, 10))
    import_all(shelf, older)
    assert sorted([shelf.peek(game_id).cursor for game_id, _ in shelf.listing()]) == [30, 40]


def test_a_faulty_file_changes_nothing():
    _, source, game = player(600, "")
    good = export_all(source.store)

    def changed(key, text):
        file = json.loads(good)
        file["records"][key] = text
        return json.dumps(file)

    storage, shelf, _ = player(5, "")
    before = dict(storage.data)
    for text, cause in (
        ("", "not a file that Export made"),
        (good[:-9], "cut short"),
        ('{"version": 1, "format": "other", "records": {}}', "not a file"),
        ('{"version": 2}', "newer version"),
        (changed("best:4", '{"version": 2}'), "newer version"),
        (changed("best:9", '{"version": 1, "score": 1}'), "best:9"),
        (changed("game:" + game.id, '{"version": 1}'), "is damaged"),
        (changed("page:" + game.timeline.pages[0], "x"), "is damaged"),
        (changed("bot:x", 3), "is damaged"),
        (changed("unknown", '{"version": 1}'), "is damaged"),
    ):
        assert cause in message_of(BackupError, import_all, shelf, text)
        assert storage.data == before


def test_a_displaced_game_is_dated_anew_so_that_it_is_not_the_first_pruned():
    _, theirs, _ = player(30, "")
    storage, ours, game = player(40, "")
    key = "game:" + game.id
    storage.data[key] = json.dumps(dict(json.loads(storage.data[key]), saved=5))
    import_all(ours, export_all(theirs.store))
    assert dict(ours.listing())[game.id] > 5
