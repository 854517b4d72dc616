"""docs/limits.md states the numbers that the code holds. `stated.tsv` says where each is."""

import importlib
import re
from pathlib import Path

HERE = Path(__file__).parent
UNITS = {"MB": 2**20, "GB": 2**30, "minute": 60, "day": 86_400}


def rows():
    """The numbers in each row of the page, with and without their units, by its first cell."""
    found = {}
    for line in (HERE.parents[1] / "docs" / "limits.md").read_text(encoding="utf-8").splitlines():
        if line == "## When something fails":
            break
        written = re.findall(rf"\b(\d+(?:,\d+)*)(?: ({'|'.join(UNITS)}))?", line)
        if line.startswith("| ") and written:
            numbers = {int(n.replace(",", "")) * scale for n, unit in written for scale in (1, UNITS.get(unit, 1))}
            found[line.split("|")[1].strip()] = numbers
    return found


def stated():
    lines = (HERE / "stated.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def test_every_row_is_accounted_for():
    assert {row for row, *_ in stated()} == set(rows())


def test_the_pages_numbers_are_the_codes():
    numbers = rows()
    wrong = [
        (row, constant, value)
        for row, module, constants in (line for line in stated() if len(line) > 1)
        for constant in constants.split()
        if (value := eval(constant, vars(importlib.import_module(module)))) not in numbers[row]
    ]
    assert not wrong
