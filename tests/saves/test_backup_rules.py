"""The rules of backups, under seeded runs of play, undo, export and import in two browsers."""

import json
import random

from py2048.game.game import Game
from py2048.game.grid import DIRECTIONS
from py2048.game.modes import DAILY, OWN
from py2048.game.rules import rules_of
from py2048.saves.games import fresh_seed
from py2048.saves.past import game_in
from py2048.saves.statistics import Statistics
from saving import MemoryStorage, done, exported, import_into, tidy

SIZE = 4
DAY = "daily-2026-12-25"


class Browser:
    def __init__(self):
        self.past = MemoryStorage().past()
        self.saved = self.past.saved

    def play(self, game=None):
        game = game or self.saved.own_game(rules_of(SIZE))
        for _ in range(random.choice([0, 3, 40, 200])):
            direction = random.choice(DIRECTIONS)
            self.saved.change(game, lambda game, direction=direction: game.play(direction))
        self.saved.save(game)

    def play_daily(self):
        game = done(self.past.restore(DAY)) or Game(DAILY, rules_of(SIZE), 20261225)
        game.id, game.label = DAY, "2026-12-25"
        self.play(game)

    def undo(self):
        game = self.saved.own_game(rules_of(SIZE))
        game.seek(game.cursor - random.choice([1, 5, 35]))
        game.undone = True
        self.saved.save(game)

    def new_game(self):
        self.saved.make_current(Game(OWN, rules_of(SIZE), fresh_seed()))

    def tidy(self):
        tidy(self.past, recent=0)


def records_in(file):
    return {key: json.loads(text) for key, text in json.loads(file)["records"].items()}


def courses_in(file):
    """The seed and the moves of each game in a file that has any."""
    texts = json.loads(file)["records"].items()
    games = [game_in(key, text) for key, text in texts if key.startswith("game:")]
    return [(game.seed, game.timeline.letters()) for game in games if len(game.timeline)]


def has_course(courses, seed, moves):
    return any(other == seed and letters.startswith(moves) for other, letters in courses)


def check_import(browser, file):
    before = exported(browser.past)
    had, offered = courses_in(before), courses_in(file)
    merge = import_into(browser.past, file)
    after = exported(browser.past)
    has = courses_in(after)

    # Nothing is left out, of the file or of what was here.
    assert merge.left_out == [] and merge.games + merge.known == len(offered)
    assert all(has_course(has, seed, moves) for seed, moves in had + offered)

    # What the player already has adds no game, and a second import changes nothing at all.
    news = [course for course in offered if not has_course(had, *course)]
    assert len(has) <= len(had) + len(news)
    assert import_into(browser.past, file).games == 0
    assert records_in(exported(browser.past)) == records_in(after)

    # One game counts once, and the day has one attempt.
    summaries = done(browser.past.summaries())
    record = Statistics(summaries, rules_of(SIZE), browser.saved.best(rules_of(SIZE)))
    assert len(record.games) + record.unfinished == len({seed for seed, _ in has})
    assert [each["id"] for each in summaries if each["kind"] == "daily"] in ([], [DAY])


def check_own_export_changes_nothing(browser):
    file = exported(browser.past)
    assert import_into(browser.past, file).games == 0
    assert records_in(exported(browser.past)) == records_in(file)


def run(seed, steps):
    random.seed(seed)
    browsers, files = [Browser(), Browser()], []
    for _ in range(steps):
        browser = random.choice(browsers)
        action = random.choice("play play play_daily undo new_game tidy export import".split())  # noqa: SIM905
        if action == "export":
            check_own_export_changes_nothing(browser)
            files.append(exported(browser.past))
        elif action == "import":
            check_import(browser, random.choice(files + [exported(each.past) for each in browsers]))
        else:
            getattr(browser, action)()


def test_the_rules_hold():
    for seed in range(3):
        run(seed, 50)
