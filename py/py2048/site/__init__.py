"""The static site: what is in it, and serving it."""
