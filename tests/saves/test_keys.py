import json

from py2048.game.game import Game
from py2048.game.modes import LINK
from py2048.game.rules import CLASSIC, OFFERED, Rules
from py2048.game.transcript import transcript_of
from py2048.saves.keys import key_of, kind_of, name_in
from py2048.saves.records import own_rules, settings_for
from py2048.saves.statistics import Statistics
from saving import MemoryStorage, done, exported, import_into, play_on, tidy

OTHER_RULES = (Rules(2, 2), Rules(3, 4), Rules(4, 3), Rules(4, 4, 0.25), Rules(6, 6, 0.5))


def with_other_games():
    storage = MemoryStorage()
    past = storage.past()
    games = [play_on(Game(LINK, rules, 1), 540) for rules in OTHER_RULES]
    for game in games:
        past.saved.save(game)
    assert games[-1].timeline.pages
    return storage, past, games


def test_a_key_gives_back_its_kind_and_name():
    for kind, name in (("game", "1a-2b"), ("game", "+1a"), ("best", "3x4"), ("bot", "c++:x")):
        key = key_of(kind, name)
        assert (kind_of(key), name_in(key)) == (kind, name) and key.startswith(key_of(kind))


def test_other_rules_use_no_key_that_an_older_release_reads():
    storage, past, _ = with_other_games()
    for _ in range(2):
        for key in list(storage.data) + list(storage.archive.data):
            assert key.partition(":")[0] not in ("game", "summary", "page"), key
        tidy(past, recent=0)
    assert not past.saved.ids() and not past.store.names("page")


def test_games_with_other_rules_survive_the_archive_and_an_export():
    storage, past, games = with_other_games()
    moves = [transcript_of(game).arguments() for game in games]
    tidy(past, recent=2)
    other = MemoryStorage().past()
    for new in (len(games), 0):
        merge = import_into(other, exported(past))
        assert (merge.games, merge.left_out) == (new, [])
    for each in (past, other):
        assert [transcript_of(done(each.restore(g.id))).arguments() for g in games] == moves
    assert storage.notices == []


def test_each_shape_has_its_own_best_and_other_odds_have_none():
    _, past, games = with_other_games()
    summaries = done(past.summaries())
    for game in games:
        expected = game.position.score if game.rules.usual_odds else 0
        best = past.saved.best(game.rules)
        assert best["score"] == Statistics(summaries, game.rules, best).best == expected
    assert Statistics(summaries, CLASSIC, past.saved.best(CLASSIC)).best == 0


def test_the_setting_size_stays_one_that_older_releases_know():
    store = MemoryStorage().games().store
    for rules in OFFERED + OFFERED[:1]:
        store.save("settings", dict(store.settings(), **settings_for(rules)))
        assert own_rules(store.settings()) == rules
        assert json.loads(store.read("settings"))["size"] in (3, 4, 5, 6)
