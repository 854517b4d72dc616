"""Reading a search request: its filter, order and page."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Any

from tocsin.v1 import search_pb2 as pb
from tocsin_common.documents import day_of
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import page_cursor, page_token
from tocsin_signals.search import query
from tocsin_signals.search.entries import UNKNOWN
from tocsin_signals.search.facets import TIME, Facets
from tocsin_signals.search.plan import NUMBERS, RELEVANCE, AllOf, Between, Box, Clause, Kind, Order, SortValue, Terms

Request = pb.SearchSignalsRequest | pb.SearchDocumentsRequest

_MAX_NAMES = 100
_SHARED_COLUMNS = {"cases": "cases", "deaths": "deaths", "condition": "by_condition", "country": "by_country"}
_COLUMNS: dict[Kind, dict[str, str]] = {
    "signals": {
        "priority": "priority_score",
        "status": "status_rank",
        **{name: name for name in ("first_day", "last_day", "last_alert", "alerts", "stories", "documents", RELEVANCE)},
        **_SHARED_COLUMNS,
    },
    "documents": {"day": "day", "source": "by_source", RELEVANCE: RELEVANCE, **_SHARED_COLUMNS},
}
_DEFAULT_ORDER: dict[Kind, Sequence[str]] = {
    "signals": ("alerted", "last_day", "priority_score"),
    "documents": ("day",),
}


class Filter:
    """A SearchFilter as one clause that always applies, and one for each facet, which that facet's counts ignore."""

    def __init__(self, message: pb.SearchFilter, kind: Kind, resolve: query.Resolve) -> None:
        self.kind = kind
        self.today = day_of(message.today.strip(), "filter.today") or datetime.now(UTC).date()
        self.since = day_of(message.since.strip(), "filter.since") or date.min
        self.until = day_of(message.until.strip(), "filter.until") or date.max
        if self.since > self.until:
            raise InvalidArgument(f"The range ends on {self.until}, before it begins.", field="filter.until")
        self.box = _box(message.box) if message.HasField("box") else None
        self.facets = facets = Facets(kind, self.today)

        self.selected: defaultdict[str, list[str]] = defaultdict(list)
        for selection in message.selections:
            self.selected[selection.facet] += selection.values
            facets.check_selection(selection.facet, self.selected[selection.facet])
        self.selections = {name: facets.select(name, values) for name, values in self.selected.items() if values}
        if message.since or message.until:
            during = facets.during(self.since.toordinal(), self.until.toordinal())
            self.selections[TIME] = AllOf((during, self.selections.get(TIME, AllOf())))

        typeable = [name for name in facets.names if name not in ("place", "region")]
        self.query = query.parse(message.query, kind, resolve, typeable, facets.select)
        clauses: list[Clause] = [self.query.clause, *([self.box] if self.box else [])]
        for facet, field in (("condition", "conditions"), ("country", "countries")):
            if names := getattr(message, field):
                clauses.append(_named(facet, list(names), resolve, f"filter.{field}"))
        if message.alerted_since:
            if kind != "signals":
                raise InvalidArgument("Only signals have alerts.", field="filter.alerted_since")
            day = day_of(message.alerted_since.strip(), "filter.alerted_since") or date.min
            clauses.append(Between("last_alert", low=day.toordinal()))
        self.clause = AllOf(tuple(clauses))


def read_order(order_by: str, kind: Kind) -> list[Order]:
    """The order asked for, then the default one, and last a hash of the key, so that no two results ever tie."""
    columns, order = _COLUMNS[kind], dict[str, bool]()
    for item in filter(str.strip, order_by.lower().split(",")):
        name, *direction = item.split()
        if name not in columns or direction not in ([], ["asc"], ["desc"]):
            raise InvalidArgument(
                f'Cannot sort {kind} by {item.strip()[:40]!r}. Give one of {", ".join(columns)}, and "desc" '
                "after it to put the highest first.",
                reason="BAD_ORDER",
                field="order_by",
            )
        order.setdefault(columns[name], name == RELEVANCE or direction == ["desc"])
    for column in _DEFAULT_ORDER[kind]:
        order.setdefault(column, True)
    return [*(Order(*item) for item in order.items()), Order("tie")]


def read_cursor(request: Request, order: Sequence[Order], kind: Kind) -> Sequence[SortValue]:
    types = tuple(float if key.column == RELEVANCE else int if key.column in NUMBERS[kind] else str for key in order)
    shape: Any = tuple
    return page_cursor(_without_summary(request), shape[types]) or ()


def next_page_token(request: Request, sort_values: Sequence[SortValue]) -> str:
    return page_token(_without_summary(request), sort_values)


def _without_summary(request: Request) -> Request:
    rest = type(request).FromString(request.SerializeToString())
    rest.ClearField("summary")
    return rest


def _box(box: pb.BoundingBox) -> Box:
    if not (-90 <= box.south <= box.north <= 90 and abs(box.west) <= 180 and abs(box.east) <= 180):
        raise InvalidArgument(
            "A box needs latitudes from -90 to 90, with south below north, and longitudes from -180 to 180.",
            field="filter.box",
        )
    return Box(box.south, box.west, box.north, box.east)


def _named(facet: str, typed: list[str], resolve: query.Resolve, field: str) -> Terms:
    if len(typed) > _MAX_NAMES:
        raise InvalidArgument(f"At most {_MAX_NAMES} names can be given.", field=field)
    values = [UNKNOWN] if facet == "country" and UNKNOWN in typed else []
    typed = [text[: query.MAX_CHARACTERS] for text in typed if text not in values]
    for text, names in zip(typed, resolve(typed), strict=True):
        name = query.whole_name(text, [name for name in names if name.facet == facet])
        if name is None:
            raise InvalidArgument(f"Tocsin knows no {facet} {text[:60]!r}.", reason="UNKNOWN_NAME", field=field)
        values += name.values
    return Terms(facet, tuple(values))
