"""Chooses, among an event's counts, the ones that are its totals.

A report gives many: new and cumulative, by district and in all, confirmed and suspected. Each is scored by a linear
function of its traits and of its place among the others (a conditional logit model), and the best wins.
`tools/models/totals.py` fits the weights.
"""

import json
import math
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from tocsin_ner.entities import RECENT_DAYS, Count
from tocsin_ner.events.statements import Site, Statement
from tocsin_ner.vocabulary import DATA

WEIGHTS_FILE = DATA / "totals.json"
KINDS = ("cases", "deaths")

Weights = Mapping[str, Mapping[str, float]]


class Candidate(Struct):
    statement: Statement
    count: Count
    site: Site | None


@cache
def shipped_weights() -> Weights:
    return json.loads(WEIGHTS_FILE.read_bytes())["weights"]


def choose(kind: str, candidates: list[Candidate], weights: Weights, cases: Candidate | None) -> Candidate | None:
    """The total of one kind. `cases` is the total of cases, when that of deaths is chosen."""
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    known = weights[kind]
    scores = [sum(known.get(name, 0) * value for name, value in row.items()) for row in features(candidates, cases)]
    return candidates[scores.index(max(scores))]


def features(candidates: list[Candidate], cases: Candidate | None) -> list[dict[str, float]]:
    values = [candidate.count.value for candidate in candidates]
    largest = max(values)
    largest_total = max((c.count.value for c in candidates if c.count.period == "cumulative"), default=-1)
    rows = []
    for rank, candidate in enumerate(candidates):
        count, statement, site = candidate.count, candidate.statement, candidate.site
        row = dict.fromkeys(count.traits, 1.0)
        row["size"] = math.log((1 + count.value) / (1 + largest))
        row["largest"] = count.value == largest
        row["largest_total"] = count.value == largest_total
        row["first"] = rank == 0
        row["prominence"] = min(statement.prominence, 1.0)
        row["names_condition"] = bool(statement.claims)
        row["local"] = bool(site and site.place.kind != "country")
        row["national"] = bool(site and site.place.kind == "country")
        row["paired"] = any(other.kind != count.kind and other.kind in KINDS for other in statement.counts[:10])
        age = statement.passage.ages.get(statement.number)
        row["recent"] = age is not None and age <= RECENT_DAYS
        row["stale"] = age is not None and age > RECENT_DAYS
        row["zero"] = count.value == 0
        if cases:
            row["beside_cases"] = statement is cases.statement
            row["more_than_cases"] = count.value > cases.count.value
        rows.append(row)
    return rows
