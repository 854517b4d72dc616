"""Where a signal stands: its latest totals, its priority and its phase."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tocsin_signals.alerts.episodes import Episode
from tocsin_signals.alerts.excess import WEEK
from tocsin_signals.alerts.model import OFFICIAL, POSTS, Alert, Day, Total

LOW, MEDIUM, HIGH = 20, 45, 65
"""The least score of each priority. A signal with no alert scores below them all."""

_CONFLICT_DAYS = 14
_CONCERN_POINTS = {"high": 25, "rare": 15}
_FLAG_POINTS = {"species_jump": 5, "health_workers": 5, "drug_resistance": 5}


class Statement(NamedTuple):
    day: int
    total: Total
    conflicting: bool = False


def latest_totals(days: Sequence[Day], kind: str) -> list[Statement]:
    """The total to show, then those that disagree with it: others of its day, and higher ones shortly before.

    Totals in people go before those in animals, and those of trusted sources before those of posts.
    """
    stated = [Statement(day.day, total) for day in reversed(days) for total in day.totals if total.kind == kind]
    if not stated:
        return []
    best = min(_rank(statement.total) for statement in stated)
    shown, *others = (statement for statement in stated if _rank(statement.total) == best)
    conflicts: dict[int, Statement] = {}
    for day, total, _ in others:
        fallen = total.value > shown.total.value and shown.day - day <= _CONFLICT_DAYS
        if fallen or day == shown.day:
            conflicts.setdefault(total.value, Statement(day, total, conflicting=True))
    return [shown, *list(conflicts.values())[:3]]


def priority_score(episode: Episode, alerts: Sequence[Alert]) -> int:
    """From 0 to 100, by the condition, the harm stated, the escalations and the weight of evidence."""
    days, subject = episode.days, episode.days[-1].subject
    stories = sum(sum(day.stories) for day in days)
    if not alerts:
        return min(round(3 * math.log2(stories + 1)), LOW - 1)
    totals = [total for day in days for total in day.totals if total.harm]
    cases, deaths = (max((t.value for t in totals if t.kind == kind), default=0) for kind in ("cases", "deaths"))
    grave = subject.kind == "unexplained" or subject.condition_id in episode.policy.watched_conditions
    points = [
        max(_CONCERN_POINTS.get(subject.concern, 0), 20 * grave),
        min(4 * math.log10(cases + 1), 12),
        min(10 + 4 * math.log10(deaths), 18) if deaths else 0,
        min(3 * math.log2(max(stories, 1)), 12),
        min(3 * (len(alerts) - 1), 6),
        5 * any(publisher.kind == OFFICIAL for day in days for publisher, _ in day.publishers),
        5 * any("first-human-case" in alert.rules for alert in alerts),
        *(_FLAG_POINTS.get(flag, 0) for flag in {flag for day in days for flag in day.flags}),
        -10 * (not any(day.place_named for day in days)),
        -10 * (not any(day.documents.press for day in days)),
    ]
    return min(LOW + max(round(math.fsum(points)), 0), 100)


def new_until(episode: Episode, alerts: Sequence[Alert]) -> int:
    """The last day of the week that begins with the first alert, or with the first day if there is none."""
    return (alerts[0].day if alerts else episode.first) + WEEK - 1


def ongoing_until(episode: Episode) -> int:
    """The last day on which the past week holds a story, and at least half as many as the week before it."""

    def stories(day: int) -> int:
        return sum(sum(each.stories) for each in episode.week(day))

    days = range(episode.last + WEEK - 1, episode.first - 1, -1)
    return next((day for day in days if (now := stories(day)) and 2 * now >= stories(day - WEEK)), episode.first)


def _rank(total: Total) -> tuple[bool, bool]:
    return total.publisher.kind == POSTS, not total.human
