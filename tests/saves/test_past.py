import json

from py2048.game.game import Game
from py2048.game.modes import LINK, PUZZLE, REPLAY
from py2048.game.rules import CLASSIC, rules_of
from py2048.saves.past import RECENT
from py2048.saves.store import DAMAGED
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


def with_games(count, moves=3):
    storage = MemoryStorage()
    past = storage.past()
    games = [play_on(Game(LINK, rules_of(6), seed), moves + seed) for seed in range(count)]
    for age, game in enumerate(games):
        past.saved.save(game)
        key = "game:" + game.id
        storage.data[key] = storage.data[key].replace(str(game.saved), str(1000 - age))
    return storage, past, games


def test_no_played_game_is_ever_dropped_and_the_store_stays_small():
    storage = MemoryStorage()
    past = storage.past()
    long = play_on(past.saved.own_game(rules_of(6)), 600)
    past.saved.save(long)
    moves = long.timeline.letters()
    replace_game(past.saved, 6)
    for seed in range(RECENT + 5):
        past.saved.save(Game(LINK, CLASSIC, seed))
        for mode in (LINK, PUZZLE, REPLAY):
            past.saved.save(play_on(Game(mode, CLASSIC, seed), 1))
    tidy(past)
    assert len(past.saved.ids()) <= 2 * RECENT + 1
    assert len(done(past.summaries())) == 1 + 2 * (RECENT + 5)
    tidy(past, recent=0)
    assert past.store.names("page:") == []
    assert done(storage.past().restore(long.id)).timeline.letters() == moves


def test_a_game_stays_in_the_store_until_the_archive_has_it():
    for fault in ("blocked", "room"):
        storage, past, games = with_games(5)
        setattr(storage.archive, fault, fault == "blocked")
        message_of(OSError, tidy, past, 0)
        assert len(past.saved.ids()) == len(done(past.summaries())) == len(games)


def test_the_games_in_play_and_on_the_board_stay_in_the_store():
    _, past, games = with_games(3)
    own = play_on(past.saved.own_game(CLASSIC), 2)
    past.saved.save(own)
    done(past.tidy(lambda: games[2].id, 0))
    assert past.saved.ids() == sorted([own.id, games[2].id])


def test_pages_that_no_game_needs_are_dropped():
    past = MemoryStorage().past()
    game = play_on(past.saved.own_game(rules_of(6)), 1100)
    past.saved.save(game)
    game.seek(600)
    past.saved.save(play_on(game, 1))
    tidy(past, recent=0)
    assert past.store.names("page:") == ["page:" + game.timeline.pages[0]]


def test_a_summary_leaves_out_the_moves_that_were_undone():
    past = MemoryStorage().past()
    game = play_on(past.saved.own_game(CLASSIC), 20)
    game.seek(12)
    past.saved.save(game)
    (summary,) = done(past.summaries())
    assert (summary["moves"], summary["score"]) == (12, game.position.score)


def test_a_damaged_or_missing_summary_is_rebuilt_from_its_game():
    storage, past, games = with_games(3)
    tidy(past, recent=0)
    sound, key = done(past.summaries()), "summary:" + games[1].id
    fields = json.loads(storage.archive.data[key])
    changes = [{"kind": "x"}, {"cells": ""}, {"cells": "?" * 36}, {"size": 4}, {"score": "1"}]
    for damage in [json.dumps(dict(fields, **change)) for change in changes] + ["{", "", None]:
        del storage.archive.data[key]
        if damage is not None:
            storage.archive.data[key] = damage
        assert [dict(each, version=1) for each in done(past.summaries())] == sound
        assert json.loads(storage.archive.data[key]) == fields
    assert storage.notices == []
    storage.archive.data[key] = storage.archive.data["game:" + games[1].id] = "{"
    assert len(done(past.summaries())) == 2 and storage.notices == [DAMAGED]


def test_making_room_spares_the_best_game_and_every_summary():
    storage, past, games = with_games(6, moves=520)
    tidy(past, recent=4)
    best = max(games, key=lambda game: game.position.score)
    removable = done(past.removable())
    expected = [game.id for game in games[3:] if game is not best]
    assert best in games[3:] and [summary["id"] for summary in removable] == expected
    done(past.remove_moves(removable))
    tidy(past, recent=0)
    assert len([key for key in storage.archive.data if key.startswith("page:")]) == 4
    elsewhere = MemoryStorage().past()
    import_into(elsewhere, exported(past))
    for place in (past, elsewhere):
        assert len(done(place.summaries())) == 6
        assert [game.id for game in games if done(place.restore(game.id)) is None] == expected
