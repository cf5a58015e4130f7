"""Hints and reviews.

kernels/       the searches, which are compiled
advice/        what is said of their results, in the page and in the library alike
library/       `hint` and `review`, with `runners.py`, which chooses their back end
calibrating/   the offline fit of the coach's chances
"""
