"""The record that describes a kernel. This file also runs under MicroPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any

    Entry = Callable[..., Any]
    Table = Any  # An array, a bytearray or a memoryview.


class Download:
    """A constant table that is too large to go into its kernel's file in a release.

    The light worker downloads `file`, whose gzipped content `pack` gives. It unzips that into
    `packed`, and calls `unpack` to fill `table`. Other back ends find `table` filled already.
    """

    def __init__(
        self,
        file: str,
        pack: "Callable[[], bytes]",
        packed: "Table",
        unpack: "Entry",
        table: "Table",
    ) -> None:
        self.file = file
        self.pack = pack
        self.packed = packed
        self.unpack = unpack
        self.table = table


class Kernel:
    """What a back end must know in order to run some functions.

    `entries` are the functions that can be called. Each parameter is annotated `int`, `float` or
    `calling.Unsigned`, unless `functools.partial` has bound it to a table. Each returns nothing, a
    number, or a tuple, which should be a NamedTuple.

    `shared` has the tables that the caller reads or writes, and `private` the others that the
    kernel writes to. Both kinds start as zeros. Any other table is a constant.

    A call to a key of `replace` becomes a call to its value. Another thread may read the `watched`
    table while an entry runs. A kernel that uses the same functions in many places is far smaller,
    and quicker to compile, unless it `inlines` them.
    """

    def __init__(
        self,
        name: str,
        entries: "Sequence[Entry]",
        shared: "Sequence[Table]" = (),
        private: "Sequence[Table]" = (),
        downloads: "Sequence[Download]" = (),
        replace: "Mapping[Any, Any] | None" = None,
        watched: "Table" = None,
        inlines: bool = True,
    ) -> None:
        self.name = name
        self.entries = list(entries)
        self.shared = list(shared)
        self.private = list(private)
        self.downloads = list(downloads)
        self.replace = replace
        self.watched = watched
        self.inlines = inlines

    def for_light_worker(self) -> "Kernel":
        """The same kernel with its downloads left empty, and with the entries that fill them."""
        return Kernel(
            self.name,
            self.entries + [each.unpack for each in self.downloads],
            self.shared + [each.packed for each in self.downloads],
            self.private + [each.table for each in self.downloads],
            inlines=self.inlines,
        )


def zeros(typecode: "Any", length: int) -> "Any":
    """Make a table for a kernel to work in. It takes no memory until it is written to."""
    import mmap
    import struct

    size = length * struct.calcsize(typecode)
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY)).cast(typecode)
