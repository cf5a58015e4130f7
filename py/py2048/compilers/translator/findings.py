"""What one attempt at a translation learns too late to use, and hands on to the next."""

from collections.abc import Hashable

from py2048.compilers.translator.overflow import Operation
from py2048.compilers.translator.values import List, Value, anything


class Findings:
    def __init__(self) -> None:
        self.needs_retry = False
        # These are the shapes of the results of recursive functions.
        self.results: dict[Hashable, Value] = {}
        # This maps a function to the variables that it may read before it sets them.
        self.unset: dict[Hashable, set[str]] = {}
        self.imports: list[str] = []
        self._lists: dict[Hashable, List] = {}
        self._operations: dict[Hashable, Operation] = {}
        self._needs_restart = False

    def begin_attempt(self) -> None:
        """Get ready for an attempt. After a restart, forget the learned shapes."""
        if self._needs_restart:
            self.results = {}
        for kind in self._lists.values():
            kind.is_relied_on = False
            kind.item = None if self._needs_restart else kind.item
        self.needs_retry = self._needs_restart = False

    def request_retry(self) -> None:
        self.needs_retry = True

    def request_restart(self) -> None:
        """Ask for another attempt, in which values may be of other kinds than in this one."""
        self.needs_retry = self._needs_restart = True

    def operation_at(self, site: Hashable) -> Operation:
        if site not in self._operations:
            self._operations[site] = Operation(self.request_restart)
        return self._operations[site]

    def track_unset(self, function: Hashable, name: str) -> None:
        names = self.unset.setdefault(function, set())
        self.needs_retry |= name not in names
        names.add(name)

    def import_number(self, name: str) -> int:
        """Give an import's number. A new one renumbers the functions, so it needs a retry."""
        if name not in self.imports:
            self.imports.append(name)
            self.request_retry()
        return self.imports.index(name)

    def settle_empty_lists(self) -> None:
        """Treat lists that never get an item as lists of integers. No code can read one."""
        for kind in self._lists.values():
            if kind.is_relied_on and kind.root.item is None:
                kind.admit(anything(int))

    def list_made_at(self, site: Hashable, is_tuple: bool = False) -> List:
        if (site, is_tuple) not in self._lists:
            self._lists[site, is_tuple] = List(self.request_retry, self.request_restart, is_tuple)
        return self._lists[site, is_tuple]
