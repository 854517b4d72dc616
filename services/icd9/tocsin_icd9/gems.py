"""CMS's General Equivalence Mappings between ICD-9-CM and ICD-10-CM, with every alternative."""

import gzip
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument, NotFound


class Equivalent(NamedTuple):
    """A code of the other classification.

    In a combination, `scenario` and `choice_list` count from 1: the source code takes one code from each choice list
    of a scenario. Otherwise both are 0, and the code stands alone.
    """

    code: str
    title: str
    approximate: bool
    scenario: int
    choice_list: int


class Equivalents(NamedTuple):
    """A code and what it maps to. `targets` is empty if the mappings say that there is no equivalent."""

    code: str
    title: str
    targets: list[Equivalent]


def table_rows(name: str) -> Iterator[list[str]]:
    """The rows of one of the tables that `tools/tables/icd9.py` generates."""
    packed = files("tocsin_icd9").joinpath(f"data/{name}.tsv.gz").read_bytes()
    return (line.split("\t") for line in gzip.decompress(packed).decode().splitlines())


def dotted_icd10(text: str) -> str:
    """The usual spelling of an ICD-10-CM code typed with or without its dot."""
    code = "".join(text.split()).upper().replace(".", "")
    return f"{code[:3]}.{code[3:]}".rstrip(".")


def to_icd10(text: str) -> Equivalents:
    """The forward mapping of a billable ICD-9-CM code."""
    node = icd9.lookup(text)
    if not node.billable:
        raise _incomplete(node.code, [child.code for child in icd9.children(node.code)])
    titles = _by_code("icd10_titles")
    targets = [
        _equivalent(entry, titles.get(entry.split(":")[0], "")) for entry in _by_code("to_icd10")[node.code].split()
    ]
    return Equivalents(node.code, node.title, targets)


def to_icd9(text: str) -> Equivalents:
    """The backward mapping of a billable ICD-10-CM code."""
    code, gem, nodes = dotted_icd10(text), _by_code("to_icd9"), icd9.table()
    if code not in gem:
        if len(code) >= 3 and (longer := [other for other in gem if other.startswith(code)]):
            raise _incomplete(code, longer)
        raise NotFound(
            f"{text[:40]!r} is not in the mappings: it is no ICD-10-CM code, or one newer than they are.",
            reason="UNKNOWN_CODE",
        )
    targets = [_equivalent(entry, nodes[entry.split(":")[0]].title) for entry in gem[code].split()]
    return Equivalents(code, _by_code("icd10_titles").get(code, ""), targets)


def _equivalent(entry: str, title: str) -> Equivalent:
    code, flags = entry.split(":")
    approximate, scenario, choice_list = map(int, flags)
    return Equivalent(code, title, bool(approximate), scenario, choice_list)


def _incomplete(code: str, below: list[str]) -> InvalidArgument:
    examples = ", ".join(below[:5])
    return InvalidArgument(
        f"Only billable codes are mapped, and {code} has codes below it, such as {examples}.", reason="NOT_BILLABLE"
    )


@cache
def _by_code(name: str) -> dict[str, str]:
    return {row[0]: row[1] for row in table_rows(name)}
