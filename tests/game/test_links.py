from py2048.game.links import (
    MAX_MOVES,
    LinkError,
    play_address,
    read_address,
    replay_address,
)
from py2048.game.rules import Rules, rules_of
from saving import message_of
from shapes import EVERY_SHAPE, SOME_RULES

CELLS = (2, 0, 1 << 30) + (0,) * 6


def test_the_empty_address_is_the_players_own_game():
    assert [read_address(address) for address in ("", "#", "#play")] == [None] * 3


def test_starts_and_replays_read_back():
    for size, seed, cells in ((4, 0, None), (6, 2**53 - 1, None), (3, 7, CELLS), (3, None, CELLS)):
        for moves in ("", "L", "RU", "DDD", "LRUD" * 50 + "D"):
            link = read_address(replay_address(size, seed, cells, moves))
            assert (link.rules.rows, link.seed, link.cells, link.moves) == (
                size,
                seed,
                cells,
                moves,
            )
        link = read_address(play_address(rules_of(size), seed, cells))
        assert (link.view, link.rules.rows, link.seed, link.cells) == ("play", size, seed, cells)
        assert link.spawns == (seed is not None)


def test_a_released_link_keeps_its_meaning():
    assert read_address("#replay?seed=42&n=7&moves=Nyw&check=39c7acad").moves == "LDRDLUD"


def test_links_as_people_type_them():
    for address in (
        "#play?grid=2, 0, 4, 0,0,0, 0,0,8",
        "#play?grid=2,,4,,,,,,8,",
        "#Play?Grid=2,0,4,0,0,0,0,0,8&utm_source=chat&",
    ):
        assert read_address(address).cells == (2, 0, 4, 0, 0, 0, 0, 0, 8)


def test_a_replay_cut_short_or_changed_anywhere_is_refused():
    address = replay_address(5, 42, None, "LRUDDULR" * 5)
    for at in range(len("#replay"), len(address)):
        message_of(LinkError, read_address, address[:at])
        other = "3" if address[at] != "3" else "4"
        message_of(LinkError, read_address, address[:at] + other + address[at + 1 :])


def test_every_address_keeps_its_rules():
    for rules in EVERY_SHAPE + SOME_RULES:
        for cells in (None, (2,) + (0,) * (rules.cell_count - 1)):
            for address in (play_address(rules, 7, cells), replay_address(rules, 7, cells, "LR")):
                link = read_address(address)
                assert (link.rules, link.cells) == (rules, cells), address
    assert play_address(Rules(3, 4), 42, None) == "#play?seed=42&size=3x4"
    assert read_address("#play?grid=2,0,0,0,0,0,0,0,0&size=5").rules == Rules(3, 3)


def test_faults_are_named():
    for address, cause in (
        ("#nowhere", "no such view"),
        ("#play?sed=1", "neither a seed nor a grid"),
        ("#play?seed=-1", "seed must be"),
        ("#play?seed=1e3", "seed must be"),
        ("#play?seed=٤٢", "seed must be"),
        ("#play?seed=9007199254740992", "seed must be"),
        ("#play?seed=1&size=7", "from 2 to 6 rows and columns"),
        ("#play?seed=1&size=3by4", "such as 3x4"),
        ("#play?seed=1&size=4x4@200", "from 0 to 100"),
        ("#play?grid=2,2,0,0,0,0", "no size such as 3x4"),
        ("#play?grid=2,2,0,0,0,0&size=2x4", "6 cells, not the 8"),
        ("#play?seed=1&spawn=off", "needs a grid"),
        ("#play?grid=2,2", "2 cells"),
        ("#play?grid=2,2,0,0,0,0,0,0,12", "“12” is not a tile"),
        ("#play?grid=2,2,0,0,0,0,0,0,2147483648", "is not a tile"),
        ("#play?grid=0,0,0,0,0,0,0,0,0", "no tiles"),
        ("#play?grid=2,0,0,0,0,0,0,0,0&spawn=maybe", "on or off"),
        ("#replay?seed=1&moves=" + "A" * MAX_MOVES, "too long"),
    ):
        assert cause in message_of(LinkError, read_address, address), address
    assert "up to" in message_of(LinkError, replay_address, 4, 1, None, "L" * (MAX_MOVES + 1))
