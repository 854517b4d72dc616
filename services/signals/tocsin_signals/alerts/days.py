"""Sums reports up by area and day."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from tocsin_signals.alerts.model import OFFICIAL, Channels, Day, Lead, Report, Total
from tocsin_signals.alerts.stories import COPY_DAYS, fold, in_order

_SURE = 0.9  # the confidence at which a report can establish a new region or a human case
_MAX_LISTED = 50
_MAX_STORIES = 10
_MAX_TOTALS = 4  # of each kind


def by_area(reports: Iterable[Report], regional: Collection[str]) -> dict[str, list[Report]]:
    """A series' reports in order, by region if its country is one of `regional`, and otherwise under ""."""
    areas = defaultdict(list)
    for report in reports:
        areas[report.region if report.subject.country in regional else ""].append(report)
    return {area: _once_each(in_order(found)) for area, found in areas.items()}


def summarise(reports: Sequence[Report], since: int = 0) -> list[Day]:
    """The days from `since` on. The reports are those of one area, in order, from COPY_DAYS before `since`."""
    reports = [report for report in reports if report.day >= since - COPY_DAYS]
    originals = _originals(reports)
    trusted = [report for report in reports if report.trusted]
    # A newspaper that repeats a post adds no story, but it does vouch for it.
    vouched = originals if len(trusted) == len(reports) else _originals(trusted)
    return [
        _day(list(same_day), originals, vouched)
        for day, same_day in groupby(reports, key=lambda report: report.day)
        if day >= since
    ]


def _once_each(reports: list[Report]) -> list[Report]:
    """A document counts once in an area, by its main event there."""
    return [next(same) for _, same in groupby(reports, key=lambda report: report.key)]


def _originals(reports: Sequence[Report]) -> set[str]:
    return {reports[first].key for first in fold(reports)}


def _day(reports: list[Report], originals: set[str], vouched: set[str]) -> Day:
    best_first = sorted(reports, key=lambda r: (r.publisher.kind, r.key not in originals, -r.confidence, r.key))
    trusted = [report for report in best_first if report.trusted]
    sure = [report for report in trusted if report.confidence >= _SURE]
    stories = [report for report in best_first if report.key in originals]
    confidence = sorted((report.confidence for report in trusted if report.key in vouched), reverse=True)
    texts = (text for report in stories[:_MAX_STORIES] for text in (report.headline, report.sentence) if text)
    return Day(
        day=reports[0].day,
        subject=best_first[0].subject,
        stories=_channels(stories),
        documents=_channels(reports),
        lead=_lead(best_first[0]),
        official=best_first[0].publisher.kind == OFFICIAL,
        confidence=tuple(confidence[:_MAX_STORIES]),
        regions={report.region: _lead(report) for report in reversed(sure) if report.region},
        human=next((_lead(report) for report in sure if report.people), None),
        totals=_totals(trusted) or _totals(best_first),
        places=tuple(Counter(report.place for report in reports if report.place).most_common(_MAX_LISTED)),
        place_named=any(report.place and not report.place_assumed for report in reports),
        hosts=tuple(sorted({report.host for report in reports if report.host})),
        subtypes=tuple(sorted({report.subtype for report in reports if report.subtype})),
        flags=tuple(sorted({flag for report in reports for flag in report.flags})),
        publishers=tuple(Counter(report.publisher for report in reports).most_common(_MAX_LISTED)),
        texts=tuple(dict.fromkeys(texts)),
    )


def _lead(report: Report) -> Lead:
    return Lead(report.key, report.headline)


def _channels(reports: list[Report]) -> Channels:
    press = sum(report.trusted for report in reports)
    return Channels(press, len(reports) - press)


def _totals(reports: list[Report]) -> tuple[Total, ...]:
    """The day's different totals, the one to go by first: in people, from the best kind of source, the highest."""
    stated = [total for report in reports for total in report.totals]
    stated.sort(key=lambda total: (not total.human, total.publisher.kind, -total.value))
    kinds: dict[str, dict[int, Total]] = defaultdict(dict)
    for total in stated:
        if len(kinds[total.kind]) < _MAX_TOTALS:
            kinds[total.kind].setdefault(total.value, total)
    return tuple(total for values in kinds.values() for total in values.values())
