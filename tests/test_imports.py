"""Imports point one way, from the folders that people use down to the rules."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import py2048

SOURCE = Path(__file__).parents[1] / "py"

# Each layer, and the layers directly beneath it. It may import those, and all that they may.
BENEATH = {
    "game": [],
    "compilers": [],
    "data_files": [],
    "messages": [],
    "batches": [],
    "processes": [],
    "kernels": ["compilers"],
    "saves": ["game"],
    "habits": ["game"],
    "site": ["kernels"],
    "ui": ["saves", "messages", "batches", "habits"],
    "direction": ["game"],
    "solver": ["direction", "kernels", "processes"],
    "engine": ["direction"],
    "ntuple": ["engine", "kernels", "data_files"],
    "perfect_play": ["solver"],
    "bots": ["ntuple", "perfect_play"],
    "simulation": ["bots", "batches", "processes"],
    "envs": ["simulation"],
    "coaching": ["simulation", "solver", "messages", "habits"],
    "jobs": ["coaching"],
    "cli": ["coaching", "site"],
}


def allowed(layer):
    return {layer}.union(*map(allowed, BENEATH[layer]))


def layer_of(name):
    """The layer of a dotted name, or None for what is not ours."""
    parts = name.split(".")
    if parts[0] == "ui":
        return "ui"
    if parts[0] != "py2048" or len(parts) == 1:
        return None
    return layer_of(py2048._HOMES[parts[1]]) if parts[1] in py2048._HOMES else parts[1]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_layer_imports_one_above_or_beside_it():
    wrong, seen = [], set()
    for path in SOURCE.rglob("*.py"):
        layer = layer_of(".".join(path.relative_to(SOURCE).with_suffix("").parts))
        if layer not in (None, "__init__", "__main__"):
            seen.add(layer)
            used = {layer_of(name) for name in imported(path)} - {None}
            wrong += [(path.name, layer, other) for other in used - allowed(layer)]
    assert wrong == [] and seen == set(BENEATH)


def test_no_modules_import_each_other_in_a_circle():
    """Imports that only the type checker reads count too."""
    paths = {
        ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
        for path in SOURCE.rglob("*.py")
    }

    def module_of(name):
        parent, _, last = name.rpartition(".")
        if parent == "py2048" and last in py2048._HOMES:
            return py2048._HOMES[last]
        return name if name in paths else parent

    graph = {name: set(map(module_of, imported(path))) - {name} for name, path in paths.items()}
    assert set(TopologicalSorter(graph).static_order()) > set(paths)  # raises, naming any circle
