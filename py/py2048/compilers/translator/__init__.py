"""A translator from a subset of Python to WebAssembly. docs/subset.md defines the subset.

`translate` walks live functions, so globals and closures are plain constants. One pass emits the
code (`program`, `statements`, `expressions`), tracking for each integer the range it must lie in
(`values`), which is how `integers` and `tables` know that a check can be left out. What the pass
learns too late, such as that a list changes, goes into `findings`, and the pass is made again.
"""

from py2048.compilers.translator.errors import Unsupported
from py2048.compilers.translator.program import Module, translate

__all__ = ["Module", "Unsupported", "translate"]
