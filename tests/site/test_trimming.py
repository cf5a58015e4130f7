import ast

from py2048.site import release
from py2048.site.trimming import trimmed_python


class WithoutAnnotations(ast.NodeTransformer):
    def generic_visit(self, node):
        super().generic_visit(node)
        if isinstance(node, ast.AnnAssign) and node.value:
            return ast.Assign([node.target], node.value, lineno=node.lineno)
        for field in {"returns", "annotation"} & set(node._fields):
            setattr(node, field, None)
        return node


def meaning(source):
    tree = WithoutAnnotations().visit(ast.parse(source))
    return ast.dump(tree), [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def test_trimming_changes_neither_what_a_file_does_nor_its_line_numbers():
    paths = [*(release.SOURCES / "py" / "ui").glob("*.py")]
    assert len(paths) > 10
    for path in paths:
        source = path.read_text(encoding="utf-8")
        assert meaning(trimmed_python(source)) == meaning(source), path


def test_texts_stay_as_they_are():
    source = 'def é(a: int = 1) -> str:  # Why.\n    return "é # no" + """\n    x: int\n    """\n'
    assert trimmed_python(source) == 'def é(a = 1):\n return "é # no" + """\n    x: int\n    """\n'
