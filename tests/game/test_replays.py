"""Replays from text. These run under MicroPython too."""

import json

from elsewhere import CASES, imported, read_cases, record, written
from py2048.game.game import Game
from py2048.game.links import MAX_MOVES, replay_address
from py2048.game.modes import IMPORT, OWN
from py2048.game.position import move
from py2048.game.replays import MAX_BYTES, decode_replay, is_replay, read_replay
from py2048.game.rules import rules_of
from py2048.game.transcript import ReplayError, transcript_of
from py2048.saves import records
from saving import play_on, sent_to_a_worker

SHORT = CASES["an unfinished game"]["text"]
OLD = CASES["the old format"]["text"][:100]
OPENING = "4x4-1_" + record("U", 0, 0) + record("U", 0, 1)


def refusal(text):
    try:
        imported(text)
    except ReplayError as error:
        return str(error)
    return "not refused"


def wrapped(text, width, end):
    return end.join([text[at : at + width] for at in range(0, len(text), width)])


def test_the_cases_end_as_recorded():
    for case in CASES.values():
        if "cells" in case:
            game = imported(case["text"])
            assert (game.rules.rows, game.cursor) == (case["size"], case["moves"])
            assert (list(game.end.cells), game.end.score) == (case["cells"], case["score"])
            assert game.imported and not game.fork(OWN).ranked


def test_damage_is_refused_at_its_move():
    assert refusal(CASES["cut inside a record"]["text"]) == "it is cut short in move 63"
    assert refusal(CASES["a record repeated"]["text"]).startswith("move 81 ")
    for text, words in [
        ("8x8-1_000", "8x8 is not supported"),
        ("10x10-1_000", "10x10 is not supported"),
        ("4x4-1_", "cut short in the opening"),
        ("replay_!", "cut short in the opening"),
        ("4x4-1_000000", "the opening in it has an impossible new tile"),
        (OPENING + record("U", 3, 3), "move 1 in it changes nothing: no tile can slide up"),
        (OPENING + record("L", 0, 0), "move 1 in it puts a new tile where there is no room"),
        (OPENING + record("L", 0, 4), "move 1 in it has an impossible new tile"),
        (OPENING + record("L", 4, 0), "move 1 in it has an impossible new tile"),
        (OPENING + record("L", 1, 1, four=2), "move 1 in it has an impossible new tile"),
        (SHORT[:21] + "?" + SHORT[22:], "move 4 in it has “?”"),
        (OLD[:20] + "\ufffd" + OLD[21:], "move 12 in it has the character U+FFFD"),
        (OPENING + record("U", 3, 3) + "0?", "move 1 in it changes nothing"),
        (SHORT + "\n" + SHORT, "more than one replay"),
        (OLD + "\n" + OLD, "more than one replay"),
        (" \n", "it is empty"),
        ("2 4 8 16", "neither"),
        ("https://example.org/p/1234000000000000", "a position"),
        ("#replay?seed=1&n=3&moves=A", "damaged or cut short"),
        ("replay_" + "!" * (MAX_MOVES + 3), "too long"),
        ("replay_" + "x" * MAX_BYTES, "too long"),
        ("x" * (MAX_BYTES + 1), "neither a replay link"),
    ]:
        assert words in refusal(text), (words, refusal(text))


def test_text_as_people_paste_it_gives_the_same_game():
    link = read_replay(SHORT).address()
    for text in (SHORT, OLD, link):
        clean = read_replay(text).arguments()
        for pasted in [
            "\ufeff" + text + "\r\n",
            "\n  " + text + "\n\n",
            wrapped(text, 50, "\n"),
            wrapped(text, 72, "\r\n"),
            f'"{text}"\n',
            f"`{text}`",
            f"```\n{text}\n```",
            f"My best game: {text}",
            f"replay_7.txt\n{text}",
        ]:
            assert is_replay(pasted) and read_replay(pasted).arguments() == clean, pasted
    clean = read_replay(SHORT).arguments()
    for pasted in [
        wrapped(SHORT, 40, " \n\t") + " \xa0",
        f"(http://127.0.0.1:2048/{link}).",
        link.replace(",", "%2C").replace("&", "&amp;"),
    ]:
        assert read_replay(pasted).arguments() == clean


def test_a_space_is_a_record_in_the_old_format():
    assert read_replay("replay_ !\n").cells[:5] == (2, 0, 0, 0, 2)
    for space in (" ", "\xa0"):
        assert imported("replay_./" + space + "\r\n").end.cells[:4] == (2, 0, 0, 4)


def test_a_file_is_read_as_latin_1_or_as_utf_8():
    for text in (SHORT, OPENING):
        assert decode_replay(text.encode()) == decode_replay(bytes([ord(c) for c in text])) == text
    for last, first in ("Ä¾", "Ã¤"):  # In Latin-1, each of these pairs is valid UTF-8 too.
        text = "5x5-1_000" + "00" + last + first + "0g"
        assert decode_replay(bytes([ord(sign) for sign in text])) == text
    assert decode_replay(b"\xef\xbb\xbf" + OLD.encode()) == "\ufeff" + OLD


def test_the_old_format_names_any_shape_but_4x4():
    game = imported("replay_3x3 %j")
    assert (game.rules.rows, game.end.cells) == (3, (0, 0, 0, 0, 0, 0, 2, 2, 2))
    assert "impossible new tile" in refusal("replay_3x3 #")
    for shape in ("2x4", "3x4", "4x4"):
        for name in ("replay_", "replay:"):
            assert is_replay(f"{name}{shape} %")
            assert read_replay(f"{name}{shape} %").rules.shape == shape
    assert read_replay(OLD.replace("replay_", "replay:")).moves == read_replay(OLD).moves
    assert not is_replay("replay: the board was\n2 2 0\n0 0 0\n0 0 4")


def test_rectangles_end_as_recorded_whatever_their_mode():
    cases = [case for case in read_cases("rectangles") if "replay" in case]
    assert len(cases) == 7
    for case in cases:
        for mode in ("-1_", "-classic_", "-_", "-no undo_"):
            game = imported(case["replay"].replace("-1_", mode))
            assert (game.rules.shape, game.cursor) == (case["size"], case["moves"])
            assert game.rules.rows_of(game.end.cells) == case["grid"]
            assert game.end.score == case["score"]
    assert "impossible new tile" in refusal("2x4-1_" + record("U", 2, 0) + record("U", 0, 3))


def test_grids_are_not_replays():
    for text in ("", "2 4\n4 2", "4x4\n2 2 0 0", "grid_4x4-1_a: 2 2 0 0", "my_replay_1 = [[2]]"):
        assert not is_replay(text)
    for name in ("replay_log = ", "replay_1:\n", "replay_buffer[0]\n"):
        assert not is_replay(name + "[[2, 2, 0], [0, 0, 0], [0, 0, 4]]")


def test_our_link_gives_its_game():
    game = play_on(Game(OWN, rules_of(5), 7), 100)
    again = imported(replay_address(5, 7, None, game.timeline.letters()))
    assert again.end == game.end and not again.imported


def test_every_position_survives_the_history_a_save_a_link_and_json():
    ours = play_on(Game(OWN, rules_of(6), 3), 600)
    game = imported(written(ours))
    pages = game.timeline.take_new_pages(lambda name: None)
    saved = records.checked("game", json.loads(json.dumps(records.write_game(game))))
    game = records.read_game(saved, lambda key: pages.get(key[len("page:") :]))
    transcript = transcript_of(game)
    assert len(set(transcript.spawns)) > 50
    sent = sent_to_a_worker(transcript)
    assert list(sent.walk())[-1][1].after == game.end == imported(transcript.address()).end
    for cursor in (0, 31, 32, 33, 511, 512, 599, 5):
        ours.seek(cursor)
        game.seek(cursor)
        assert game.position.cells == ours.position.cells
        assert game.redo().after.cells == ours.redo().after.cells
        assert game.undo() and game.position.score <= ours.position.score


def test_playing_on_spawns_from_the_seed():
    for cursor in (0, 20, 32, 40):
        game = imported(SHORT).fork(IMPORT)
        game.seek(cursor)
        game.drop_future()
        before = game.position
        play_on(game, 40)
        transcript = transcript_of(game)
        assert len(transcript.spawns) == cursor < len(transcript.moves)
        assert imported(transcript.address()).end == game.end
        game.seek(cursor + 1)
        assert game.position == move(before, game.timeline.direction(cursor)).after
