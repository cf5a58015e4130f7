from py2048.game.game import Game
from py2048.game.grid import SIZES
from py2048.game.modes import LINK, REPLAY
from saving import MemoryStorage, play_on, replace_game


def test_each_size_has_its_own_game_and_best():
    storage = MemoryStorage()
    saved = storage.games()
    games = [play_on(saved.own_game(size), 5 * size) for size in SIZES]
    for game in games:
        saved.save(game)
    for game in games:
        again = storage.games().own_game(game.size)
        assert (again.position, again.cursor) == (game.position, game.cursor)
        assert storage.games().best(game.size)["score"] == game.position.score > 0


def test_a_long_game_opens_without_reading_its_pages_and_undoes_to_its_start():
    storage = MemoryStorage()
    saved = storage.games()
    game = saved.own_game(6)
    start = game.position
    saved.save(play_on(game, 1100))
    storage.reads = []
    game = storage.games().own_game(6)
    assert game.cursor == 1100 and not [key for key in storage.reads if key.startswith("page:")]
    while game.undo():
        pass
    assert game.position == start


def test_only_real_openings_played_without_help_set_the_best():
    saved = MemoryStorage().games()
    helped = saved.own_game(4)
    helped.helped = True
    custom = Game(LINK, 4, 1, (1024,) * 16)
    for game in (helped, custom, Game(REPLAY, 4, 1)):
        saved.save(play_on(game, 30))
    assert saved.best(4)["score"] == 0
    seeded = play_on(Game(LINK, 4, 1), 30)
    saved.save(seeded)
    assert saved.best(4)["score"] == seeded.position.score > 0


def test_a_tab_sees_what_another_did():
    storage = MemoryStorage()
    here, there = storage.games(), storage.games()
    mine, theirs = here.own_game(4), there.own_game(4)
    assert here.changed_elsewhere(mine) is None
    there.save(play_on(theirs, 20))
    mine = here.changed_elsewhere(mine)
    assert mine.position == theirs.position and here.changed_elsewhere(mine) is None
    replacement = replace_game(there, 4)
    assert here.changed_elsewhere(mine).id == replacement.id


def test_the_best_without_undo_outlasts_an_undo():
    saved = MemoryStorage().games()
    game = play_on(saved.own_game(6), 50)
    saved.save(game)
    clean = game.position.score
    game.undo()
    saved.save(play_on(game, 50))
    best = saved.best(6)
    assert (best["without_undo"], best["score"]) == (clean, game.position.score)
    assert best["game"] == game.id and clean < best["score"]
