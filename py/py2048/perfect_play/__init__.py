"""Perfect play on boards of up to nine cells (see docs/perfect.md).

kernel.py    works through the tile sums, and looks values up
layout.py    says where the kernel holds each cell
tables.py    drives the kernel, in the page and in the library alike
library.py   `perfect`, as the library offers it
"""
