"""Chooses, among an event's counts, the ones that are its totals.

A report gives many: new and cumulative, by district and in all, confirmed and suspected. Each is scored by a linear
function of its traits and of its place among the others (a conditional logit model), and the best wins.
`tools/models/totals.py` fits the weights.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from itertools import pairwise

from msgspec import Struct

from tocsin_ner.entities import RECENT_DAYS, Count
from tocsin_ner.events.outline import SUMMARY
from tocsin_ner.events.statements import Site, Statement
from tocsin_ner.tables import DATA

WEIGHTS_FILE = DATA / "totals.json"
KINDS = ("cases", "deaths")
MIN_DISTINCTIVE_VALUE = 20
"""Two counts of one kind and value are taken for the same count if they are this large."""

Weights = Mapping[str, Mapping[str, float]]


class Candidate(Struct):
    """A count that may be an event's total, with the place in its sentence that it is of."""

    statement: Statement
    count: Count
    site: Site | None

    @property
    def worldwide(self) -> bool:
        return "worldwide" in self.count.traits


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


def reconciled(
    cases: Candidate | None, deaths: Candidate | None, all_cases: list[Candidate], all_deaths: list[Candidate]
) -> tuple[Candidate | None, Candidate | None]:
    """Totals that can be read side by side: of one area and one period. A wrong number is worse than none."""
    if not cases or not deaths or cases.statement is deaths.statement:
        return cases, deaths
    if deaths.worldwide and not cases.worldwide:
        return _largest_beside(deaths, all_cases), deaths
    beside = _largest_beside(cases, all_deaths)
    if beside and "new" not in cases.count.traits and beside.count.value <= cases.count.value:
        return cases, beside
    if cases.statement.years > deaths.statement.years and (recent := _largest_beside(deaths, all_cases)):
        return recent, deaths
    if cases.statement.purpose == SUMMARY and _is_of_other_cases(deaths, cases):
        return cases, None
    if deaths.count.value > cases.count.value:
        partial = cases.count.traits & {"new", "implied", "confirmed", "ordinal"}
        is_sure = partial or (deaths.statement.purpose == SUMMARY and cases.statement.purpose != SUMMARY)
        return (_largest_beside(deaths, all_cases), deaths) if is_sure else (cases, None)
    ages = [one.statement.passage.ages.get(one.statement.number) for one in (cases, deaths)]
    is_apart = (
        cases.worldwide != deaths.worldwide and not cases.statement.purpose == deaths.statement.purpose == SUMMARY
    )
    if is_apart or (ages[0] is not None and (ages[1] or 0) - ages[0] > RECENT_DAYS):
        return cases, None
    return cases, deaths


def deaths_where_restated(cases: Candidate, counts: list[Candidate], unfit: set[str]) -> Candidate | None:
    """The deaths that come right after the total of cases, in another sentence that gives it."""
    if cases.count.value >= MIN_DISTINCTIVE_VALUE:
        for one, following in pairwise(counts):
            is_pair = one.statement is following.statement and (one.count.kind, following.count.kind) == KINDS
            is_same = following.count.value <= one.count.value == cases.count.value
            if is_pair and is_same and unfit.isdisjoint(following.count.traits):
                return following
    return None


def _is_of_other_cases(deaths: Candidate, cases: Candidate) -> bool:
    """Whether the deaths are told with a larger number of cases than the total, so of a wider area or period."""
    beside = [count.value for count in deaths.statement.counts if count.kind == "cases"]
    return cases.count.value not in beside and max(beside, default=0) > cases.count.value


def _largest_beside(one: Candidate, others: list[Candidate]) -> Candidate | None:
    beside = [other for other in others if other.statement is one.statement and other.worldwide == one.worldwide]
    return max(beside, key=lambda other: other.count.value, default=None)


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
        row["zero"] = count.value == 0
        if cases:
            row["beside_cases"] = statement is cases.statement
            row["more_than_cases"] = count.value > cases.count.value
        rows.append(row)
    return rows
