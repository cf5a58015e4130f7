"""The lists from which the player chooses a size."""

from py2048.game.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def fill_sizes(select: "Any", sizes: "Iterable[Rules]", chosen: Rules) -> None:
    """List the shapes of these rules and of the chosen ones. Each value is its rules' text."""
    shapes = sorted({(rules.rows, rules.columns) for rules in list(sizes) + [chosen]})
    values = " ".join([str(Rules(*shape)) for shape in shapes])
    if select.getAttribute("data-sizes") != values:  # Writing the options would close the list.
        select.setAttribute("data-sizes", values)
        options = [f"<option value={Rules(r, c)}>{r} \u00d7 {c}</option>" for r, c in shapes]
        select.innerHTML = "".join(options)
    select.value = str(Rules(chosen.rows, chosen.columns))
