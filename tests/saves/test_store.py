import json

from py2048.game.rules import CLASSIC, rules_of
from py2048.game.timeline import DamagedError
from py2048.saves import store
from py2048.saves.records import NOTES
from saving import MemoryStorage, message_of, play_on, replace_game


def saved_game(moves=40, size=4):
    storage = MemoryStorage()
    saved = storage.games()
    game = play_on(saved.own_game(rules_of(size)), moves)
    saved.save(game)
    return storage, saved, game


def without(record, name):
    return json.dumps({key: value for key, value in record.items() if key != name})


def test_a_record_from_before_a_field_existed_opens_with_its_default():
    original, _, game = saved_game()
    key = "game:" + game.id
    for name, default in NOTES.items():
        storage = MemoryStorage(original.data)
        storage.data[key] = without(json.loads(original.data[key]), name)
        again = storage.games().own_game(CLASSIC)
        assert (getattr(again, name), again.position) == (default, game.position)


def damaged_versions(text):
    yield from ("", "null", "[]", "7", '"x"', "{}", text[: len(text) // 2], "[" * 5000)
    record = json.loads(text)
    for name in record:
        if name not in NOTES and name != "corrections":  # These fields have defaults.
            yield without(record, name)
        yield json.dumps(dict(record, **{name: {"a": 1}}))
    for name, value in (("cursor", 999), ("size", 5), ("tail", "x"), ("position", "1,2,3")):
        yield json.dumps(dict(record, **{name: value}))


def test_a_damaged_game_is_kept_aside_and_play_goes_on():
    original, _, game = saved_game()
    key = "game:" + game.id
    for junk in damaged_versions(original.data[key]):
        storage = MemoryStorage(original.data)
        storage.data[key] = junk
        fresh = storage.games().own_game(CLASSIC)
        assert fresh.cursor == 0 and storage.notices == [store.DAMAGED], junk
        assert [text for k, text in storage.data.items() if k.startswith("damaged:")] == [junk]
        assert storage.games().own_game(CLASSIC).id == fresh.id and len(storage.notices) == 1


def test_damage_that_cannot_be_put_aside_is_not_overwritten():
    storage = MemoryStorage({"current:4": "x" * 1000})
    storage.room = 1500
    storage.games().own_game(CLASSIC)
    assert storage.data == {"current:4": "x" * 1000}


def test_a_damaged_page_stops_undo_but_not_the_game():
    storage, _, game = saved_game(520, size=6)
    storage.data["page:" + game.timeline.pages[0]] += "x"
    game = storage.games().own_game(rules_of(6))
    game.seek(512)
    message_of(DamagedError, game.undo)
    assert play_on(game, 3).cursor == 515


def test_a_save_from_a_newer_format_is_left_untouched():
    original, _, game = saved_game()
    for key in ("current:4", "game:" + game.id):
        storage = MemoryStorage(original.data)
        storage.data[key] = json.dumps({"version": store.VERSION + 1, "anything": "else"})
        before = dict(storage.data)
        saved = storage.games()
        saved.save(play_on(saved.own_game(CLASSIC), 100))
        replace_game(saved, 4)
        assert storage.data == before and storage.notices == [store.NEWER]


def test_blocked_storage_still_gives_a_whole_game():
    storage = MemoryStorage()
    storage.blocked = True
    saved = storage.games()
    game = play_on(saved.own_game(rules_of(6)), 600)
    saved.save(game)
    again = saved.own_game(rules_of(6))
    again.seek(5)
    assert (again.id, saved.best(rules_of(6))["score"]) == (game.id, game.position.score)
    assert not saved.store.saving


def test_full_storage_keeps_the_last_whole_save_and_catches_up_later():
    storage, saved, game = saved_game(500, size=6)
    storage.room = sum([len(text) for text in storage.data.values()]) + 10
    changes = []
    saved.store.on_saving = changes.append
    saved.save(play_on(game, 100))
    assert changes == [False]
    assert MemoryStorage(storage.data).games().own_game(rules_of(6)).cursor == 500
    storage.room = 10**9
    saved.save(play_on(game, 1))
    assert storage.games().own_game(rules_of(6)).timeline.letters() == game.timeline.letters()
    assert changes == [False, True]
