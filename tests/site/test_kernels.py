import pytest

from py2048.coaching.kernels import judging, simple, teaching
from py2048.perfect_play import kernel as perfect
from py2048.site.kernels import stand_in
from py2048.solver import kernel as solver


@pytest.mark.parametrize("module", [solver, judging, simple, teaching, perfect])
def test_a_stand_in_lists_the_same_names_in_the_same_order_as_its_kernel(module):
    """The light worker finds an entry or a table in the layout by its place in the record."""
    contents = {}
    exec(stand_in(module.__name__.replace(".", "/") + ".py"), contents)
    name_of = {id(thing): name for name, thing in contents.items()}
    copy, original = contents["KERNEL"], module.KERNEL
    assert copy.name == original.name
    for part in ("entries", "shared", "downloads"):
        meant = [getattr(module, name_of[id(thing)]) for thing in getattr(copy, part)]
        assert list(map(id, meant)) == list(map(id, getattr(original, part)))
