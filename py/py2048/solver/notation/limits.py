"""How much may be read at once."""

MAX_BYTES = 2 << 20
MAX_GRIDS = 10_000
MAX_LIST_DEPTH = 3  # a list of grids of rows
MAX_BRACKET_DEPTH = 10  # leaves room for the objects and calls around those lists

TOO_MUCH_TEXT = "There is more than 2 MB of text. Split it and solve one part at a time."
TOO_MANY_GRIDS = f"There are more than {MAX_GRIDS:,} grids. Solve them one part at a time."
TOO_DEEP = "The brackets are nested deeper than a list of grids needs."
