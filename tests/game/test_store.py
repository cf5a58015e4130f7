import json

from py2048.game import store
from py2048.game.timeline import DamagedError
from saves import MemoryStorage, message_of, play_on, replace_game


def saved_game(moves=40, size=4):
    storage = MemoryStorage()
    shelf = storage.shelf()
    game = play_on(shelf.own_game(size), moves)
    shelf.save(game)
    return storage, shelf, game


def damaged_versions(text):
    yield from ("", "null", "[]", "7", '"x"', "{}", text[: len(text) // 2], "[" * 5000)
    record = json.loads(text)
    for name in record:
        yield json.dumps({key: value for key, value in record.items() if key != name})
        yield json.dumps(dict(record, **{name: {"a": 1}}))
    for name, value in (("cursor", 999), ("size", 5), ("tail", "x"), ("position", "1,2,3")):
        yield json.dumps(dict(record, **{name: value}))


def test_a_damaged_game_is_kept_aside_and_play_goes_on():
    original, _, game = saved_game()
    key = "game:" + game.id
    for junk in damaged_versions(original.data[key]):
        storage = MemoryStorage(original.data)
        storage.data[key] = junk
        fresh = storage.shelf().own_game(4)
        assert fresh.cursor == 0 and storage.notices == [store.DAMAGED], junk
        assert [text for k, text in storage.data.items() if k.startswith("damaged:")] == [junk]
        assert storage.shelf().own_game(4).id == fresh.id and len(storage.notices) == 1


def test_damage_that_cannot_be_put_aside_is_not_overwritten():
    storage = MemoryStorage({"current:4": "x" * 1000})
    storage.room = 1500
    storage.shelf().own_game(4)
    assert storage.data == {"current:4": "x" * 1000}


def test_a_damaged_page_stops_undo_but_not_the_game():
    storage, _, game = saved_game(520, size=6)
    storage.data["page:" + game.timeline.pages[0]] += "x"
    game = storage.shelf().own_game(6)
    game.seek(512)
    message_of(DamagedError, game.undo)
    assert play_on(game, 3).cursor == 515


def test_a_save_from_a_newer_format_is_left_untouched():
    original, _, game = saved_game()
    for key in ("current:4", "game:" + game.id):
        storage = MemoryStorage(original.data)
        storage.data[key] = json.dumps({"version": store.VERSION + 1, "anything": "else"})
        before = dict(storage.data)
        shelf = storage.shelf()
        shelf.save(play_on(shelf.own_game(4), 100))
        replace_game(shelf, 4)
        assert storage.data == before and storage.notices == [store.NEWER]


def test_blocked_storage_still_gives_a_whole_game():
    storage = MemoryStorage()
    storage.blocked = True
    shelf = storage.shelf()
    game = play_on(shelf.own_game(6), 600)
    shelf.save(game)
    again = shelf.own_game(6)
    again.seek(5)
    assert (again.id, shelf.best(6)) == (game.id, game.position.score)
    assert storage.notices == [store.UNSAVED]


def test_full_storage_keeps_the_last_whole_save_and_catches_up_later():
    storage, shelf, game = saved_game(500, size=6)
    storage.room = sum([len(text) for text in storage.data.values()]) + 10
    shelf.save(play_on(game, 100))
    assert storage.notices == [store.UNSAVED]
    assert MemoryStorage(storage.data).shelf().own_game(6).cursor == 500
    storage.room = 10**9
    shelf.save(play_on(game, 1))
    assert storage.shelf().own_game(6).timeline.letters() == game.timeline.letters()
