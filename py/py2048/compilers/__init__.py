"""Compiling Python. Nothing here knows about 2048.

`translator` turns the subset of docs/subset.md into WebAssembly, which the page runs as it is.
`machine_code` takes that WebAssembly on to machine code. `calling` calls either from Python.
"""
