import json

from py2048.game.game import Game
from py2048.game.grid import DIRECTIONS, RIGHT, UP
from py2048.game.modes import DAILY, LINK
from py2048.game.rules import CLASSIC, rules_of
from py2048.saves.backup import BackupError, export_all
from py2048.saves.daily import remember_day, solved_days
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


def player(moves, source):
    storage = MemoryStorage()
    past = storage.past()
    game = play_on(past.saved.own_game(rules_of(6)), moves)
    past.saved.save(game)
    past.store.save("bot:mine", {"source": source})
    remember_day(past.store, f"2026-01-{moves % 28 + 1:02d}", moves, "2026-01-01")
    return storage, past, game


def records_in(past):
    records = json.loads(exported(past))["records"]
    return {
        key: text if key.startswith("page:") else json.loads(text) for key, text in records.items()
    }


def test_an_export_imports_whole_and_twice_changes_nothing():
    _, past, _ = player(600, "# héllo 🙂 </script>\n")
    past.saved.save(play_on(replace_game(past.saved, 6), 520))
    tidy(past, recent=0)
    for has_archive in (True, False):
        elsewhere = MemoryStorage()
        elsewhere.archive.blocked = not has_archive
        for new in (2, 0):
            merge = import_into(elsewhere.past(), exported(past))
            assert (merge.games, merge.known) == (new, 2 - new)
            assert records_in(elsewhere.past()) == records_in(past)
        assert len(elsewhere.games().own_game(rules_of(6)).timeline.letters()) == 520


def test_importing_loses_nothing_that_was_here():
    _, theirs, their_game = player(30, "theirs")
    _, ours, our_game = player(200, "ours")
    import_into(ours, exported(theirs))
    assert ours.saved.own_game(rules_of(6)).position == their_game.position
    assert ours.saved.open(our_game.id).position == our_game.position
    assert ours.saved.best(rules_of(6))["score"] == our_game.position.score
    assert len(solved_days(ours.store)["days"]) == 2
    sources = [ours.store.load(key, dict)["source"] for key in ours.store.names("bot:")]
    assert sources == ["theirs", "ours"]


def test_an_untouched_game_never_replaces_one_under_way():
    _, theirs, _ = player(0, "")
    _, ours, game = player(40, "")
    import_into(ours, exported(theirs))
    assert ours.saved.own_game(rules_of(6)).id == game.id


def moves_listed(past):
    return sorted([each["moves"] for each in done(past.summaries())])


def test_an_earlier_state_of_a_game_is_the_same_game():
    for before, after in ((20, 40), (512, 513), (500, 1100)):
        _, past, game = player(before, "")
        older = exported(past).replace(str(game.saved), "5")
        past.saved.save(play_on(game, after - before))
        newer = exported(past)
        for first, second in ((older, newer), (newer, older)):
            here = MemoryStorage().past()
            for text in (first, second, first):
                import_into(here, text)
            assert moves_listed(here) == [after]
            assert len(here.saved.own_game(rules_of(6)).timeline.letters()) == after


def test_two_courses_of_a_game_both_stay_and_the_later_is_in_play():
    _, past, game = player(30, "")
    older = exported(past).replace(str(game.saved), "5")
    game.seek(20)
    taken = game.timeline.direction(20)
    assert any(game.play(direction) for direction in DIRECTIONS if direction != taken)
    past.saved.save(game)
    newer = exported(past)
    for first, second in ((older, newer), (newer, older)):
        here = MemoryStorage().past()
        for text in (first, second, first, second):
            import_into(here, text)
        assert moves_listed(here) == [21, 30] and here.saved.own_game(rules_of(6)).cursor == 21


def daily(first_moves, count):
    past = MemoryStorage().past()
    game = Game(DAILY, CLASSIC, 20261225)
    game.id, game.label = "daily-2026-12-25", "2026-12-25"
    for direction in first_moves:
        game.play(direction)
    past.saved.save(play_on(game, count))
    return past, game


def test_a_daily_game_keeps_one_attempt_and_it_is_the_finished_one():
    for first_moves, count, listed in (([], 0, 1), ([], 20, 1), ([UP, RIGHT, UP], 20, 2)):
        for finished_is_ours in (True, False):
            (finished, game), (begun, _) = daily([], 9999), daily(first_moves, count)
            ours, theirs = (finished, begun) if finished_is_ours else (begun, finished)
            for _ in range(2):
                import_into(ours, exported(theirs))
                kinds = [each["kind"] for each in done(ours.summaries())]
                assert (len(kinds), kinds.count("daily")) == (listed, 1)
                assert done(ours.restore(game.id)).position == game.position


def test_an_old_file_leaves_newer_settings_bots_and_the_game_in_play():
    _, past, _ = player(5, "first")
    past.store.save("settings", {"theme": "dark"})
    old = exported(past)
    past.store.save("settings", {"theme": "light"})
    game = replace_game(past.saved, 6)
    assert import_into(past, old).kept_settings
    assert (
        past.store.settings()["theme"] == "light" and past.saved.own_game(rules_of(6)).id == game.id
    )
    import_into(past, exported(player(5, "second")[1]))
    before = records_in(past)
    import_into(past, old)
    assert records_in(past) == before


def test_a_backup_mends_a_damaged_game_or_page():
    for is_archived in (True, False):
        for kind in ("game:", "page:"):
            storage, past, game = player(600, "")
            file = exported(past)
            if is_archived:
                replace_game(past.saved, 6)
                tidy(past, recent=0)
            place = storage.archive if is_archived else storage
            (key,) = [key for key in place.data if key.startswith(kind)]
            place.data[key] = "{"
            import_into(past, file)
            assert moves_listed(past) == [600]
            assert len(done(past.restore(game.id)).timeline.letters()) == 600


def test_help_in_either_browser_marks_the_game():
    for helped_is_ours in (True, False):
        _, helped, game = player(20, "")
        other = MemoryStorage().past()
        import_into(other, exported(helped))
        game.helped = True
        helped.saved.save(game)
        other.saved.save(play_on(other.saved.own_game(rules_of(6)), 20))
        ours, theirs = (helped, other) if helped_is_ours else (other, helped)
        import_into(ours, exported(theirs))
        assert ours.saved.own_game(rules_of(6)).helped and moves_listed(ours) == [40]


def test_an_archive_that_fails_is_never_passed_over_in_silence():
    storage, past, _ = player(5, "")
    replace_game(past.saved, 6)
    tidy(past, recent=0)
    assert done(export_all(past, len))
    text = exported(past)
    storage.archive.blocked = True
    assert not done(export_all(past, len))
    assert "older games cannot be read" in message_of(BackupError, import_into, past, text)
    assert done(past.summaries()) == [] and past.archive_failed


def test_a_summary_and_a_game_never_replace_one_that_went_further():
    for summarised, whole, listed in ((40, 20, [20, 40]), (20, 40, [40]), (20, 20, [20])):
        for summary_is_ours in (True, False):
            places = []
            for moves in (summarised, whole):
                places.append(MemoryStorage().past())
                game = play_on(Game(LINK, rules_of(6), 1), moves)
                game.id = "same"
                places[-1].saved.save(game)
            done(places[0].remove_moves(done(places[0].summaries())))
            ours, theirs = places if summary_is_ours else reversed(places)
            for _ in range(2):
                import_into(ours, exported(theirs))
                assert moves_listed(ours) == listed


def test_a_damaged_record_is_left_out_and_named_and_the_rest_is_taken():
    _, source, game = player(600, "mine")
    for key, text in (
        ("best:4", '{"version": 2}'),
        ("best:9", '{"version": 1, "score": 1}'),
        ("game:other", '{"version": 1}'),
        ("summary:other", '{"version": 1}'),
        ("page:0123456789abcdef", "x"),
        ("bot:x", 3),
        ("unknown", '{"version": 1}'),
    ):
        file = json.loads(exported(source))
        file["records"][key] = text
        here = MemoryStorage().past()
        assert import_into(here, json.dumps(file)).left_out == [key]
        assert here.saved.own_game(rules_of(6)).position == game.position and here.store.read(
            "bot:mine"
        )


def test_another_kind_of_file_changes_nothing():
    storage, past, _ = player(5, "")
    before = dict(storage.data)
    for text, cause in (
        ('{"version": 1, "format": "other", "records": {}}', "not a file"),
        ('{"version": 2}', "newer version"),
    ):
        assert cause in message_of(BackupError, import_into, past, text)
        assert storage.data == before


def settings_after_import(ours, theirs):
    here, there = MemoryStorage().past(), MemoryStorage().past()
    for past, settings in ((here, ours), (there, theirs)):
        past.saved.save(play_on(past.saved.own_game(CLASSIC), 5))
        if settings:
            past.store.change_settings(settings)
    import_into(here, exported(there))
    return here.store.settings()


def test_an_import_adds_lessons_and_changes_no_setting_that_was_chosen():
    theirs = {"lessons": "chain row", "theme": "dark", "palette": "warm", "rules": "3x4"}
    merged = settings_after_import({"lessons": "corner row", "theme": "system", "size": 5}, theirs)
    assert [merged[name] for name in ("lessons", "theme", "palette", "rules", "size")] == [
        "corner row chain",
        "system",
        "warm",
        "",
        5,
    ]


def test_an_import_never_turns_blunder_warnings_on():
    assert not settings_after_import({}, {"warn": True})["warn"]
    assert settings_after_import({"warn": True}, {"warn": False})["warn"]
