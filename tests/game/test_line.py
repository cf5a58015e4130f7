from py2048.game.line import slide_line


def obvious_slide(line):
    tiles = [tile for tile in line if tile]
    slid, points = [], 0
    while tiles:
        if len(tiles) > 1 and tiles[0] == tiles[1]:
            slid.append(tiles.pop(0) + tiles.pop(0))
            points += slid[-1]
        else:
            slid.append(tiles.pop(0))
    return slid + [0] * (len(line) - len(slid)), points


def test_all_65536_lines_match_the_obvious_rule():
    for number in range(65536):
        line = [1 << (number >> shift & 15) & ~1 for shift in (0, 4, 8, 12)]
        slid, paths, points = slide_line(line)
        assert (slid, points) == obvious_slide(line)
        arrived = [0] * 4
        for source, target in paths:
            assert line[source] and target <= source
            arrived[target] += line[source]
        assert arrived == slid


def test_a_tile_merges_once_a_move():
    assert slide_line([8, 8, 16, 0])[0] == [16, 16, 0, 0]
    assert slide_line([4, 2, 2, 4, 4, 8])[0] == [4, 4, 8, 8, 0, 0]


def test_large_tiles_merge_unless_told_not_to():
    assert slide_line([1 << 30, 0, 1 << 30]) == ([1 << 31, 0, 0], [(0, 0), (2, 0)], 1 << 31)
    assert slide_line([32768, 32768, 2, 2], 32768)[0] == [32768, 32768, 4, 0]
