"""Following a game that is played elsewhere. These run under MicroPython too."""

import random

from elsewhere import imported
from py2048.game import following
from py2048.game.game import Game
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.modes import OWN, REPLAY
from py2048.game.replays import read_replay
from py2048.game.rules import rules_of
from py2048.game.transcript import ReplayError, Transcript, transcript_of
from saving import MemoryStorage, done, exported, import_into, message_of, sent_to_a_worker
from shapes import square

START = (2, 2, 0, 0, 0, 0, 0, 0, 4)


def test_a_slide_waits_for_its_tile_which_can_be_changed_until_the_next():
    game = following.start(square(START), START, 1)
    assert not following.place_tile(game, 2) and following.slide(game, LEFT)
    assert (game.position.cells, game.position.score) == ((4, 0, 0, 0, 0, 0, 4, 0, 0), 4)
    assert game.awaits_tile and not following.slide(game, UP)
    assert transcript_of(game).moves == "" and len(game.fork(REPLAY).timeline) == 0
    assert not following.place_tile(game, 0)
    for cell, tile in ((1, 2), (1, 4), (1, 2), (8, 2), (8, 4)):
        assert following.place_tile(game, cell)
        assert (game.position.cells[cell], sum(game.position.cells)) == (tile, 8 + tile)
    assert following.slide(game, UP) and game.cursor == 2 and not game.ranked
    assert game.undo() and not game.awaits_tile and game.position.cells[8] == 4
    assert game.redo() and game.awaits_tile


def test_a_correction_keeps_the_moves_and_can_be_taken_back():
    game = following.start(square(START), (2,) * 9, 1)
    following.correct(game, START)
    following.slide(game, LEFT)
    following.correct(game, (4, 0, 0, 0, 4, 0, 4, 0, 0))
    assert not game.awaits_tile and game.timeline.corrections == {}
    following.correct(game, (64, 0, 0, 0, 4, 0, 4, 0, 0))
    assert transcript_of(game).corrected() == {1: game.position.cells}
    assert not following.place_tile(game, 1)
    assert following.take_back_correction(game) and not following.take_back_correction(game)
    assert (game.cells, game.position.cells) == (START, (4, 0, 0, 0, 4, 0, 4, 0, 0))


def followed(count):
    """A game that follows a real one, with a slip now and then, and each position that it had."""
    random.seed(count)
    real = Game(OWN, rules_of(6), 3)
    game = following.start(real.rules, real.position.cells, 1)
    positions = [game.position]
    while game.cursor < count:
        direction = random.choice((LEFT, RIGHT, UP, DOWN))
        made = real.play(direction)
        if made is not None:
            following.slide(game, direction)
            following.place_tile(game, made.spawned, 2 if game.cursor % 8 == 0 else 0)
            following.correct(game, real.position.cells)
            assert game.position.score == real.position.score
            positions.append(game.position)
    return game, positions


def test_every_position_survives_a_save_a_link_and_json():
    game, positions = followed(540)
    assert len(game.timeline.corrections) > 20
    storage = MemoryStorage()
    storage.games().save(game)
    transcript = transcript_of(game)
    sent = sent_to_a_worker(transcript)
    assert [made.after for _, made in sent.walk()] == positions[1:]
    for again in (storage.games().read(game.id), imported(transcript.address())):
        for position in reversed(positions[:-1]):
            assert again.undo() and again.position == position
        while again.redo():
            assert again.position == positions[again.cursor]


def test_a_link_with_damaged_corrections_or_no_tile_is_refused():
    for spawns, corrections in (("C", "x"), ("C", "1.123"), ("C", "1.12345678?"), ("=", "")):
        address = Transcript(rules_of(3), 1, START, "L", spawns, corrections).address()
        assert message_of(ReplayError, read_replay, address)


def test_an_export_made_before_the_tile_or_a_correction_is_the_same_game():
    past, game = MemoryStorage().past(), followed(10)[0]
    files = []
    for step in (
        lambda: following.slide(game, LEFT) or following.slide(game, RIGHT),
        lambda: following.place_tile(game, game.position.cells.index(0)),
        lambda: following.correct(game, (1024,) + game.position.cells[1:]),
    ):
        step()
        past.saved.save(game)
        files.append(exported(past).replace(str(game.saved), str(len(files))))
    elsewhere = MemoryStorage().past()
    for file in files + files:
        for place in (past, elsewhere):
            import_into(place, file)
    for place in (past, elsewhere):
        assert len(done(place.summaries())) == 1
        assert done(place.restore(game.id)).position == game.position


def test_every_step_that_drops_many_undone_moves_keeps_them_and_no_other_drops_any():
    for step, drops in (
        (lambda game: following.slide(game, LEFT) or following.slide(game, RIGHT), True),
        (lambda game: following.correct(game, (64,) + game.position.cells[1:]), True),
        (lambda game: following.place_tile(game, game.position.cells.index(0)), False),
        (following.take_back_correction, False),
    ):
        past, game = MemoryStorage().past(), followed(35)[0]
        game.seek(3)
        if step is following.take_back_correction:
            game.timeline.corrections[3] = game.position.cells
        past.saved.save(game)
        assert past.saved.change(game, step)[1] == drops
        past.saved.save(game)
        kept = [past.saved.read(game_id) for game_id in past.saved.ids()]
        assert max([len(each.timeline) for each in kept]) == 35 and len(kept) == 1 + drops


def test_a_2_that_ends_the_game_is_in_doubt_until_it_is_confirmed_or_changed():
    cells = (0, 8, 16, 4, 16, 32, 64, 128, 8, 16, 32, 64, 2, 4, 8, 16)
    game = following.start(square(cells), cells, 1)
    following.slide(game, LEFT)
    for tile, state in ((0, (True, True)), (0, (False, False)), (2, (True, False))):
        following.place_tile(game, 3, tile)
        assert (game.over, game.tile_in_doubt) == state
