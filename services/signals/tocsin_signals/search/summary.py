"""The counts that go with a page of results: facets, the histogram and the map."""

from collections.abc import Callable, Sequence
from datetime import date

from tocsin.v1 import search_pb2 as pb
from tocsin_common.errors import InvalidArgument
from tocsin_signals.search import histogram
from tocsin_signals.search.entries import INTERVALS
from tocsin_signals.search.facets import FACETS, TIME, NameOf
from tocsin_signals.search.plan import POINT, Count, Counted, position
from tocsin_signals.search.requests import Filter

DEFAULT_FACET_SIZE = 10
MAX_VALUES = 10_000


class Summary:
    """`counts` go into the search's plan, and `fill` turns their answers into the message."""

    def __init__(self, options: pb.SummaryOptions, chosen: Filter) -> None:
        if options.histogram not in ("", "auto", *INTERVALS):
            raise InvalidArgument(f"The histogram's bars are auto, {', '.join(INTERVALS)}.", field="summary.histogram")
        if options.facet_size < 0 or options.map_points < 0:
            raise InvalidArgument("facet_size and map_points may not be negative.", field="summary")
        self._options, self._filter = options, chosen
        self._names = chosen.facets.names if "*" in options.facets else list(dict.fromkeys(options.facets))
        for name in self._names:
            chosen.facets.check(name, "summary.facets")
        size = min(options.facet_size or DEFAULT_FACET_SIZE, MAX_VALUES)
        self.counts = [chosen.facets.count(name, size, chosen.selected[name]) for name in self._names]
        if options.histogram:
            self.counts.append(self._count_bars("month" if options.histogram == "auto" else options.histogram))
        if options.map_points:
            self.counts.append(Count(POINT, min(options.map_points, MAX_VALUES), ignores=POINT))

    def fill(
        self, message: pb.SearchSummary, counted: dict[str, Counted], count: Callable[[Count], Counted], name_of: NameOf
    ) -> None:
        """`count` is for the bars, whose width may be known only now."""
        for name in self._names:
            message.facets.append(_facet(name, counted[name], self._filter.selected[name], name_of))
        if self._options.histogram:
            self._fill_histogram(message, counted, count)
        if self._options.map_points:
            self._fill_map(message, counted[POINT])

    def _count_bars(self, interval: str) -> Count:
        return Count(interval, ignores="" if self._options.zoom_histogram else TIME)

    def _fill_histogram(
        self, message: pb.SearchSummary, counted: dict[str, Counted], count: Callable[[Count], Counted]
    ) -> None:
        since, until = (
            (self._filter.since, self._filter.until) if self._options.zoom_histogram else (date.min, date.max)
        )
        interval = self._options.histogram
        if interval == "auto":
            interval = "month"
            if months := histogram.bars(counted[interval].values, interval, since, until):
                interval = histogram.fitting_interval(max(months[0].first_day, since), min(months[-1].last_day, until))
        counts = counted.get(interval) or count(self._count_bars(interval))
        message.histogram_interval = interval
        for bar in histogram.bars(counts.values, interval, since, until):
            message.histogram.add(first_day=str(bar.first_day), last_day=str(bar.last_day), count=bar.results)

    def _fill_map(self, message: pb.SearchSummary, counted: Counted) -> None:
        box, message.more_map_points = self._filter.box, counted.more
        for value in _commonest_first(counted.values):
            latitude, longitude = position(value)
            if box is None or box.holds(latitude, longitude):
                country, name = value.split(",", 3)[2:]
                point = message.map_points.add(name=name, country=country, latitude=latitude, longitude=longitude)
                point.value, point.count = value, counted.values[value]


def _facet(name: str, counted: Counted, selected: Sequence[str], name_of: NameOf) -> pb.Facet:
    facet, counts = FACETS[name], dict.fromkeys(selected, 0) | counted.values
    message = pb.Facet(name=name, title=facet.title, more=counted.more)
    for value in [value for value in facet.scale if value in counts] or _commonest_first(counts):
        label = facet.label(value, name_of)
        message.values.add(value=value, label=label, count=counts[value], selected=value in selected)
    return message


def _commonest_first(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda value: (-counts[value], value))
