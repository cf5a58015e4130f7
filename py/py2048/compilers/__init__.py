"""Compilers for Python. They know nothing about 2048.

`wasm` translates the one subset (docs/subset.md) to WebAssembly, which the page runs as it is and
`llvm` takes on to machine code. `native` hands Numba what lies outside the subset, such as NumPy.
"""
