"""Each example is run, and must print what the comments on its `print` lines say."""

import re
from pathlib import Path

import pytest

from subset_programs import load

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = {
    f"{page}-{number}": example
    for page in ("bots.md", "engine.md", "environment.md")
    for number, example in enumerate(
        re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S), 1
    )
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name, capsys):
    expected = re.findall(r"^print\(.*\)  # (.*)$", EXAMPLES[name], re.M)
    load(EXAMPLES[name])
    assert expected and capsys.readouterr().out.splitlines() == expected
