"""The modules beside a bot's file. Each bot gets its own, even if two have the same names."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from py2048.engine.describing import is_authors_file


class Neighbours:
    """A bot can import these as a script would, except that they hide no installed module."""

    def __init__(self, folder: str = "") -> None:
        self.modules: dict[str, ModuleType] = {}  # The bot has imported these.
        self._folder = folder
        self._names: set[str] = set()
        if folder and Path(folder).is_dir():
            self._names = {each.name for each in pkgutil.iter_modules([folder])}
            self._names |= {each.name for each in Path(folder).iterdir() if each.is_dir()}

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Put the neighbours in place of any other modules of an author's with their names."""
        if not self._folder:
            yield
            return
        path, hidden = sys.path[:], self._take_namesakes()
        sys.modules.update(self.modules)
        # The first entry is the script's folder or the current one, which may hold another bot.
        first = 0 if sys.flags.safe_path else 1
        sys.path[:] = [*path[first:], self._folder, *path[:first]]
        try:
            yield
        finally:
            # An entry that the bot added stays, in case it imports from there while it plays.
            sys.path[:] = path + [each for each in sys.path if each not in [*path, self._folder]]
            self.modules = self._take_namesakes()
            sys.modules.update(hidden)

    def _take_namesakes(self) -> dict[str, ModuleType]:
        taken = {
            name: module
            for name, module in list(sys.modules.items())
            if name.partition(".")[0] in self._names and self._is_authors(module)
        }
        for name in taken:
            del sys.modules[name]
        return taken

    def _is_authors(self, module: ModuleType) -> bool:
        if file := getattr(module, "__file__", None):
            return is_authors_file(file) or Path(file).parent == Path(self._folder)
        # A package with no __init__.py has only its folders.
        return any(
            Path(each).is_relative_to(self._folder) for each in vars(module).get("__path__", ())
        )
