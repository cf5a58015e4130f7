import csv

import pytest

from py2048.simulation.results.csv_file import table_writer

TAKEN_AS_OTHER = [
    "=1+1",
    "007",
    "3-1",
    "may2",
    "Sept-1",
    "1dec",
    ".5",
    "TRUE",
    "false",
    "$5",
    "(5)",
]
TAKEN_AS_OTHER += ["1e5", "5%", "3pm", "#N/A", "'quoted", "December 2020"]


@pytest.mark.parametrize("name", [*TAKEN_AS_OTHER, "may", "maya2", "bot2", "e", "truest", "2up"])
def test_only_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name, tmp_path):
    with table_writer(tmp_path / "marks.csv") as write:
        write([[name, 5]])
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [["'" * (name in TAKEN_AS_OTHER) + name, "5"]]
