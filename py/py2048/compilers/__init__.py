"""Compilers for plain integer Python. They know nothing about 2048."""
