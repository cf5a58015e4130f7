"""2048: the rules, a no-spawn solver, and a bitboard engine for testing bots.

Public names load on first use, because MicroPython and the 16 MB solver both import this package.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.coaching.library.hints import hint as hint
    from py2048.coaching.library.reviews import review as review
    from py2048.direction import Direction as Direction
    from py2048.perfect_play.library import perfect as perfect
    from py2048.simulation.comparing.compare import compare as compare
    from py2048.simulation.playing.one_game import play as play
    from py2048.simulation.running.simulate import simulate as simulate
    from py2048.solver.grids import GridError as GridError
    from py2048.solver.grids import slide as slide
    from py2048.solver.notation import read_grids as read_grids
    from py2048.solver.search import solve as solve

_HOMES = {
    "Direction": "py2048.direction",
    "GridError": "py2048.solver.grids",
    "compare": "py2048.simulation.comparing.compare",
    "hint": "py2048.coaching.library.hints",
    "perfect": "py2048.perfect_play.library",
    "play": "py2048.simulation.playing.one_game",
    "read_grids": "py2048.solver.notation",
    "review": "py2048.coaching.library.reviews",
    "simulate": "py2048.simulation.running.simulate",
    "slide": "py2048.solver.grids",
    "solve": "py2048.solver.search",
}
__all__ = [
    "Direction",
    "GridError",
    "compare",
    "hint",
    "perfect",
    "play",
    "read_grids",
    "review",
    "simulate",
    "slide",
    "solve",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'py2048' has no attribute '{name}'")
    return getattr(__import__(_HOMES[name], None, None, [name]), name)
