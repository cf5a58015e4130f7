"""The solver beside the board. It comes with the first screen, but only its box starts with it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def create(app: "App") -> object:
    from ui.solver.panel import SolverPanel

    return SolverPanel(app)
