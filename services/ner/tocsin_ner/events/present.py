"""Which of an event's counts may be of the present outbreak, and not of the disease's history."""

from tocsin_ner.events.outline import ACCOUNT, BACKGROUND, SUMMARY
from tocsin_ner.events.totals import Candidate

_MAX_TALLY_YEARS = 9
_NOT_SUMMING_UP = frozenset({"new", "compared"})


def without_history(candidates: list[Candidate], counts: list[Candidate], *, has_own_total: bool) -> list[Candidate]:
    """The candidates that are neither background nor, after the lead, sums over years. `counts` are all the event's.

    The world's totals stay, and so does a tally of under ten years to which the report adds new cases. With no total
    of the event's own, a number in the background stays if its sentence names a condition.
    """
    is_update = bool(counts) and "new" in counts[0].count.traits

    def is_history(one: Candidate) -> bool:
        statement = one.statement
        if statement.is_long_span and not statement.prominent:
            return not is_update or statement.years > _MAX_TALLY_YEARS or statement.purpose == BACKGROUND
        if statement.purpose == BACKGROUND:
            return has_own_total or not statement.claims or "implied" in one.count.traits
        return False

    return [one for one in candidates if one.worldwide or not is_history(one)]


def summed_up(candidates: list[Candidate], *, placed: bool) -> list[Candidate]:
    """For an event that a summary counts: the summary's candidates if one is a total, or else the recent ones too."""
    fit = [one for one in candidates if not (one.statement.is_long_span or (placed and one.worldwide))]
    inside = [one for one in fit if one.statement.purpose == SUMMARY]
    if any(one.count.traits.isdisjoint(_NOT_SUMMING_UP) for one in inside):
        return inside
    return inside + [one for one in fit if one.statement.purpose == ACCOUNT and not one.statement.is_stale]


def freshest(candidates: list[Candidate]) -> list[Candidate]:
    """Without those of earlier seasons, if a total of this one is given too."""
    fresh = [one for one in candidates if not one.statement.is_stale]
    return fresh if any("new" not in one.count.traits for one in fresh) else candidates


def beyond_new(candidates: list[Candidate]) -> list[Candidate]:
    """Without the counts of new cases or deaths that a larger count must include."""
    most = max((one.count.value for one in candidates if "new" not in one.count.traits), default=0)
    return [one for one in candidates if "new" not in one.count.traits or one.count.value >= most]
