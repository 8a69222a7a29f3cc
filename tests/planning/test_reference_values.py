"""Values from R packages and from a paper. Each row of the fixture names its source."""

import csv
import json
from pathlib import Path

import pytest

import planner

with (Path(__file__).parent / "fixtures" / "reference_values.csv").open(newline="") as file:
    ROWS = list(csv.DictReader(file))


@pytest.mark.parametrize("row", ROWS, ids=[f"{row['function']}-{line}" for line, row in enumerate(ROWS, 2)])
def test_reference_value(row):
    answer = getattr(planner, row["function"])(**json.loads(row["inputs"]))
    assert abs(getattr(answer, row["field"]) - float(row["expected"])) <= float(row["tolerance"]), row[
        "source"
    ]
