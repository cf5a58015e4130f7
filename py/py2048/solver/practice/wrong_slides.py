"""Wrong ways to slide a line toward its first cell, as solutions to the contest write them.

Each function takes a line of exponents, with 0 for an empty cell, so a merge adds 1. It returns
the line after the slide, and may leave out the empty cells at its end. The examples show tiles.
"""

from py2048.solver.packed import SLID_LINES

Line = list[int]


def merging_into_the_next(line: Line) -> Line:
    """A merged tile merges again with the tile behind it: 2 2 4 becomes 8."""
    slid: Line = []
    for tile in _tiles(line):
        if slid and slid[-1] == tile:
            slid[-1] += 1
        else:
            slid.append(tile)
    return slid


def merging_into_the_previous(line: Line) -> Line:
    """A merged tile merges again with the tiles on either side: 4 2 2 becomes 8 too."""
    slid: Line = []
    for tile in _tiles(line):
        while slid and slid[-1] == tile:
            tile = slid.pop() + 1
        slid.append(tile)
    return slid


def merging_from_the_far_end(line: Line) -> Line:
    """The pair furthest from the wall merges first: 2 2 2 becomes 2 4."""
    return _tiles(_by_the_rules(line[::-1]))[::-1]


def merging_before_sliding(line: Line) -> Line:
    """Only tiles that touched before the slide merge: 2 0 2 becomes 2 2."""
    return _tiles(_merged_in_place(line))


def leaving_gaps(line: Line) -> Line:
    """Nothing closes the gap that a merge leaves: 2 2 8 becomes 4 0 8."""
    return _merged_in_place(_tiles(line))


def merging_one_pair(line: Line) -> Line:
    """The line's first merge is its last: 2 2 8 8 becomes 4 8 8."""
    tiles = _tiles(line)
    for place in range(len(tiles) - 1):
        if tiles[place] == tiles[place + 1]:
            return tiles[:place] + [tiles[place] + 1] + tiles[place + 2 :]
    return tiles


def merging_past_other_tiles(line: Line) -> Line:
    """A tile merges with the next equal one, whatever stands between: 2 8 2 becomes 4 8."""
    slid, waiting = [], _tiles(line)
    while waiting:
        tile = waiting.pop(0)
        if tile in waiting:
            waiting.remove(tile)
            tile += 1
        slid.append(tile)
    return slid


def moving_one_cell(line: Line) -> Line:
    """Each tile moves or merges into the cell beside it, and no further: 0 0 2 becomes 0 2 0."""
    slid = list(line)
    for place in range(1, len(slid)):
        if slid[place] and slid[place - 1] in (0, slid[place]):
            slid[place - 1] = slid[place] + 1 if slid[place - 1] else slid[place]
            slid[place] = 0
    return slid


def keeping_the_absorbed_tile(line: Line) -> Line:
    """The second tile of a pair stays: 2 2 2 becomes 4 2 2."""
    slid, waiting = [], _tiles(line)
    while waiting:
        tile = waiting.pop(0)
        slid += [tile + 1, waiting.pop(0)] if waiting[:1] == [tile] else [tile]
    return slid


def merging_the_absorbed_tile_again(line: Line) -> Line:
    """The second tile of a pair stays, and may start another pair: 2 2 2 becomes 4 4 2."""
    tiles = _tiles(line)
    return [tile + (tile == behind) for tile, behind in zip(tiles, [*tiles[1:], 0])]


def leaving_the_absorbed_tile_behind(line: Line) -> Line:
    """Tiles move one by one, and one that merges also stays where it was: 2 0 2 becomes 4 0 2."""
    slid, merged = list(line), set()
    for place, tile in enumerate(line):
        stop = place
        while stop and not slid[stop - 1]:
            stop -= 1
        if tile and stop and slid[stop - 1] == tile and stop - 1 not in merged:
            slid[stop - 1] += 1
            merged.add(stop - 1)
        else:
            slid[place], slid[stop] = 0, tile
    return slid


def not_moving(line: Line) -> Line:
    """The line stays as it is, because the solution never tries this direction."""
    return line


def _tiles(line: Line) -> Line:
    return [tile for tile in line if tile]


def _by_the_rules(line: Line) -> Line:
    return list(SLID_LINES[bytes(line)])


def _merged_in_place(line: Line) -> Line:
    """Merge equal neighbours into the first of the two cells, and move nothing."""
    merged = list(line)
    for place in range(len(merged) - 1):
        if merged[place] and merged[place] == merged[place + 1]:
            merged[place], merged[place + 1] = merged[place] + 1, 0
    return merged
