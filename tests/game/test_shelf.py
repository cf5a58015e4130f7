from py2048.game.game import LINK, PUZZLE, REPLAY, Game
from py2048.game.grid import SIZES
from py2048.game.shelf import KEPT
from saves import MemoryStorage, play_on, replace_game


def test_each_size_has_its_own_game_and_best():
    storage = MemoryStorage()
    shelf = storage.shelf()
    games = [play_on(shelf.own_game(size), 5 * size) for size in SIZES]
    for game in games:
        shelf.save(game)
    for game in games:
        again = storage.shelf().own_game(game.size)
        assert (again.position, again.cursor) == (game.position, game.cursor)
        assert storage.shelf().best(game.size) == game.position.score > 0


def test_a_long_game_opens_without_reading_its_pages_and_undoes_to_its_start():
    storage = MemoryStorage()
    shelf = storage.shelf()
    game = shelf.own_game(6)
    start = game.position
    shelf.save(play_on(game, 1100))
    storage.reads = []
    game = storage.shelf().own_game(6)
    assert game.cursor == 1100 and not [key for key in storage.reads if key.startswith("page:")]
    while game.undo():
        pass
    assert game.position == start


def test_only_real_openings_played_without_help_set_the_best():
    shelf = MemoryStorage().shelf()
    helped = shelf.own_game(4)
    helped.helped = True
    custom = Game(shelf.store, LINK, 4, 1, (1024,) * 16)
    for game in (helped, custom, Game(shelf.store, REPLAY, 4, 1)):
        shelf.save(play_on(game, 30))
    assert shelf.best(4) == 0
    seeded = play_on(Game(shelf.store, LINK, 4, 1), 30)
    shelf.save(seeded)
    assert shelf.best(4) == seeded.position.score > 0


def test_a_tab_sees_what_another_did():
    storage = MemoryStorage()
    here, there = storage.shelf(), storage.shelf()
    mine, theirs = here.own_game(4), there.own_game(4)
    assert here.changed_elsewhere(mine) is None
    there.save(play_on(theirs, 20))
    mine = here.changed_elsewhere(mine)
    assert mine.position == theirs.position and here.changed_elsewhere(mine) is None
    replacement = replace_game(there, 4)
    assert here.changed_elsewhere(mine).id == replacement.id


def test_looking_at_links_never_pushes_out_a_played_game():
    shelf = MemoryStorage().shelf()
    played = play_on(shelf.own_game(6), 600)
    shelf.save(played)
    replace_game(shelf, 6)
    for seed in range(2 * KEPT):
        shelf.save(Game(shelf.store, LINK, 4, seed))
        shelf.save(play_on(Game(shelf.store, LINK, 4, seed), 1))
        shelf.save(play_on(Game(shelf.store, PUZZLE, 4, seed), 1))
    assert len(shelf.listing()) == 2 + 3 * KEPT
    assert shelf.open(played.id).timeline.letters() == played.timeline.letters()


def test_pages_that_no_game_needs_are_dropped():
    storage = MemoryStorage()
    shelf = storage.shelf()
    game = play_on(shelf.own_game(6), 1100)
    game.seek(600)
    shelf.save(play_on(game, 1))
    replace_game(shelf, 6)
    assert shelf.store.names("page:") == ["page:" + game.timeline.pages[0]]
