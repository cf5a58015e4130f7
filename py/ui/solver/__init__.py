"""The solver beside the board. Its markup is in index.html; this loads just after the first key."""

from ui.solver.panel import SolverPanel

create = SolverPanel
