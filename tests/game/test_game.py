from py2048.game import rng
from py2048.game.game import Game
from py2048.game.grid import DIRECTIONS, LEFT, UP
from py2048.game.modes import LINK, OWN, PUZZLE, REPLAY
from py2048.game.position import Position, move
from py2048.game.rules import CLASSIC, rules_of
from saving import play_on
from shapes import square


def new(kind=OWN, size=4, seed=42, cells=None):
    return Game(kind, rules_of(size), seed, cells)


def test_a_seeded_game_is_the_same_in_every_runtime():
    game = play_on(new(), 1000)
    cells = (2, 4, 2, 4, 64, 16, 4, 2, 128, 64, 32, 4, 2, 512, 64, 16)
    assert (game.cursor, game.position) == (
        420,
        Position(square(cells), cells, 5912, 4391421531756588304),
    )
    assert game.over


def test_any_mix_of_moves_undos_redos_and_jumps_matches_a_plain_list():
    game = new(size=6)
    positions, cursor = [game.position], 0
    state = rng.first_state(7, 0)
    longest = 0
    for _ in range(4000):
        state = rng.advance(state)
        choice = rng.pick(state, 200)
        if choice < 160:
            made = move(positions[cursor], DIRECTIONS[choice % 4])
            assert (game.play(DIRECTIONS[choice % 4]) is None) == (made is None)
            if made is not None:
                positions[cursor + 1 :] = [made.after]
                cursor += 1
        elif choice < 185:
            game.undo()
            cursor = max(0, cursor - 1)
        elif choice < 199:
            game.redo()
            cursor = min(len(positions) - 1, cursor + 1)
        else:
            cursor = max(0, cursor - (state >> 8) % 90)
            game.seek(cursor)
        assert (game.position, game.end) == (positions[cursor], positions[-1])
        assert (game.cursor, len(game.timeline)) == (cursor, len(positions) - 1)
        longest = max(longest, len(positions))
    assert longest > 1100  # more than two pages
    for cursor, position in enumerate(positions):
        game.seek(cursor)
        assert game.position == position


def test_a_new_move_at_the_edge_of_a_stretch_or_page_drops_exactly_the_future():
    for cursor in (0, 1, 31, 32, 33, 511, 512, 513, 1024):
        game = play_on(new(size=6), 1030)
        before = game.timeline.letters()
        game.seek(cursor)
        play_on(game, 1)
        assert game.timeline.letters() == before[: cursor + 1]
        assert game.redo() is None


def test_a_move_that_changes_nothing_leaves_no_history():
    game = new(cells=(2, 4) + (0,) * 14)
    start = game.position
    assert game.play(LEFT) is None and game.play(UP) is None
    assert (game.position, len(game.timeline), game.undo()) == (start, 0, None)


def test_a_win_counts_even_when_no_move_remains():
    game = new(LINK, cells=(1024, 1024, 8, 16, 16, 32, 64, 128, 8, 16, 32, 64, 16, 32, 64, 128))
    assert not game.won
    game.play(LEFT)
    assert game.won and game.over
    game.undo()
    assert not game.won and not game.over


def test_only_a_2048_made_in_play_is_a_win():
    for kind, first in ((LINK, 2048), (REPLAY, 0), (PUZZLE, 0)):
        game = new(kind, cells=(1024, 1024, first) + (0,) * 13)
        game.play(LEFT)
        assert not game.won


def test_a_fork_goes_its_own_way():
    game = play_on(new(size=6), 600)
    moves = game.timeline.letters()
    fork = game.fork(LINK)
    fork.seek(100)
    play_on(fork, 5)
    assert len(fork.timeline) == 105 and game.timeline.letters() == moves


def test_the_moves_of_autoplay_are_noted_until_they_are_replaced():
    game = Game(OWN, CLASSIC, 1)

    def play(moves):
        for _ in range(moves):
            game.play(min(CLASSIC.slides(game.position.cells)))

    play(3)
    for first in (3, 7):
        play(4)
        game.note_autoplay(first)
    assert game.fork(OWN).autoplayed_runs() == [(3, 11)]
    game.seek(5)
    play(2)
    assert game.autoplayed_runs() == [(3, 5)]
    game.seek(3)
    play(1)
    assert game.autoplayed == ""
