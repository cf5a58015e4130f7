from py2048.game.rules import CLASSIC
from py2048.saves.statistics import MAX_POINTS, Statistics

NO_BEST = {"score": 0, "without_undo": 0}


def summary(score, cells="71", **changes):
    usual = {"size": 4, "score": score, "cells": cells, "ranked": True, "finished": True}
    usual.update(id=f"{score}:{changes}", kind="own", seed="1", undone=False, accuracy=0)
    usual.update(helped=False, custom=False)
    return dict(usual, **changes)


def test_which_games_count():
    newest_first = [
        summary(100),
        summary(30_000, "b1", finished=False, undone=True),
        summary(900, finished=False),
        summary(50_000, ranked=False),
        summary(70_000, size=5),
        summary(200, "19"),
    ]
    record = Statistics(newest_first, CLASSIC, NO_BEST)
    assert (len(record.games), record.unfinished, record.recent_average) == (3, 1, 10_100)
    assert (record.best, record.best_without_undo) == (30_000, 900)
    assert record.curve == [200, 30_000, 100]
    assert record.reached == [(2048, 1 / 3), (1024, 1 / 3), (512, 2 / 3), (256, 2 / 3), (128, 1)]


def test_a_game_and_its_branches_count_once():
    newest_first = [
        summary(10, id="a", finished=False),
        summary(20, id="a-12ef"),
        summary(30, id="a-12ef-0000"),
        summary(40, id="b", undone=True, seed="7"),
        summary(50, id="a branch of b from an earlier release", undone=True, seed="7"),
        summary(60, id="daily-2026-12-25", kind="daily"),
        summary(70, id="daily-2026-12-26", kind="daily"),
    ]
    record = Statistics(newest_first, CLASSIC, NO_BEST)
    assert [game["score"] for game in record.games] == [20, 40, 60, 70]
    assert record.unfinished == 0


def test_a_long_record_has_a_short_chart_and_a_recent_average():
    record = Statistics([summary(score) for score in range(600, 0, -1)], CLASSIC, NO_BEST)
    assert (len(record.curve), record.curve[0], record.recent_average) == (MAX_POINTS, 3, 591)


def test_with_no_games_the_saved_best_still_shows():
    record = Statistics([], CLASSIC, {"score": 8, "without_undo": 4})
    assert (record.best, record.best_without_undo, record.recent_average) == (8, 4, None)
    assert record.curve == record.reached == []


def test_accuracy_is_charted_for_reviewed_games_that_count():
    newest_first = [
        summary(1, accuracy=900, finished=False),
        summary(1),
        summary(1, accuracy=1000, ranked=False),
        summary(1, accuracy=500),
    ]
    record = Statistics(newest_first, CLASSIC, NO_BEST)
    assert (record.accuracies, record.recent_accuracy) == ([500, 900], 700)


def test_a_game_counts_once_if_only_its_second_course_was_assisted():
    second = summary(20, id="a", ranked=False, helped=True)
    for finished, counts in ((True, (1, 0, 0)), (False, (0, 1, 0))):
        record = Statistics([second, summary(10, id="a-12ef", finished=finished)], CLASSIC, NO_BEST)
        assert (len(record.games), record.assisted, record.unfinished) == counts
