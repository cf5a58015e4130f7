"""Many games, and statistics about them, for `simulate`, `compare` and the Lab alike.

`compiling` chooses how a bot is run, `playing` plays a batch of its games, and `results` adds them
up. Outside the page, `running` carries the batches to threads or processes, and `comparing` does
that for several bots.
"""
