"""The coach's evaluation: a learned n-tuple network, its stored table and its training."""
