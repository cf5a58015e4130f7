from py2048.game.game import Game
from py2048.game.modes import LINK, REPLAY
from py2048.game.rules import CLASSIC, rules_of
from py2048.saves.records import summary_of
from saving import MemoryStorage, play_on, replace_game
from shapes import SIZES


def test_each_size_has_its_own_game_and_best():
    storage = MemoryStorage()
    saved = storage.games()
    games = [play_on(saved.own_game(rules_of(size)), 5 * size) for size in SIZES]
    for game in games:
        saved.save(game)
    for game in games:
        again = storage.games().own_game(game.rules)
        assert (again.position, again.cursor) == (game.position, game.cursor)
        assert storage.games().best(game.rules)["score"] == game.position.score > 0


def test_a_long_game_opens_without_reading_its_pages_and_undoes_to_its_start():
    storage = MemoryStorage()
    saved = storage.games()
    game = saved.own_game(rules_of(6))
    start = game.position
    saved.save(play_on(game, 1100))
    storage.reads = []
    game = storage.games().own_game(rules_of(6))
    assert game.cursor == 1100 and not [key for key in storage.reads if key.startswith("page:")]
    while game.undo():
        pass
    assert game.position == start


def test_only_real_openings_played_without_help_set_the_best():
    saved = MemoryStorage().games()
    helped = saved.own_game(CLASSIC)
    helped.helped = True
    custom = Game(LINK, CLASSIC, 1, (1024,) * 16)
    for game in (helped, custom, Game(REPLAY, CLASSIC, 1)):
        saved.save(play_on(game, 30))
    assert saved.best(CLASSIC)["score"] == 0
    seeded = play_on(Game(LINK, CLASSIC, 1), 30)
    saved.save(seeded)
    assert saved.best(CLASSIC)["score"] == seeded.position.score > 0


def test_a_tab_sees_what_another_did():
    storage = MemoryStorage()
    here, there = storage.games(), storage.games()
    mine, theirs = here.own_game(CLASSIC), there.own_game(CLASSIC)
    assert here.changed_elsewhere(mine) is None
    there.save(play_on(theirs, 20))
    mine = here.changed_elsewhere(mine)
    assert mine.position == theirs.position and here.changed_elsewhere(mine) is None
    replacement = replace_game(there, 4)
    assert here.changed_elsewhere(mine).id == replacement.id


def test_the_best_without_undo_outlasts_an_undo():
    saved = MemoryStorage().games()
    game = play_on(saved.own_game(rules_of(6)), 50)
    saved.save(game)
    clean = game.position.score
    game.undo()
    saved.save(play_on(game, 50))
    best = saved.best(rules_of(6))
    assert (best["without_undo"], best["score"]) == (clean, game.position.score)
    assert best["game"] == game.id and clean < best["score"]


def test_undo_takes_no_ending_and_no_long_game_out_of_the_record():
    for moves, undone, listed in ((9999, 2, None), (40, 2, 38), (40, 40, 40), (5, 5, 0)):
        game = play_on(Game(LINK, CLASSIC, 1), moves)
        end = summary_of(game)
        game.seek(game.cursor - undone)
        assert summary_of(game) == end if listed is None else summary_of(game)["moves"] == listed


def test_an_assisted_game_has_a_best_of_its_own():
    saved = MemoryStorage().games()
    game = play_on(saved.own_game(CLASSIC), 20)
    saved.save(game)
    unassisted, game.helped = game.position.score, True
    saved.save(play_on(game, 20))
    best = saved.best(CLASSIC)
    assert (best["score"], best["assisted"]) == (unassisted, game.position.score)
