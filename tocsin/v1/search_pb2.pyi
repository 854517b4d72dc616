from tocsin.v1 import annotation_pb2 as _annotation_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import signals_pb2 as _signals_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SearchFilter(_message.Message):
    __slots__ = ("query", "selections", "since", "until", "box", "conditions", "countries", "alerted_since", "today")
    QUERY_FIELD_NUMBER: _ClassVar[int]
    SELECTIONS_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    COUNTRIES_FIELD_NUMBER: _ClassVar[int]
    ALERTED_SINCE_FIELD_NUMBER: _ClassVar[int]
    TODAY_FIELD_NUMBER: _ClassVar[int]
    query: str
    selections: _containers.RepeatedCompositeFieldContainer[FacetSelection]
    since: str
    until: str
    box: BoundingBox
    conditions: _containers.RepeatedScalarFieldContainer[str]
    countries: _containers.RepeatedScalarFieldContainer[str]
    alerted_since: str
    today: str
    def __init__(self, query: _Optional[str] = ..., selections: _Optional[_Iterable[_Union[FacetSelection, _Mapping]]] = ..., since: _Optional[str] = ..., until: _Optional[str] = ..., box: _Optional[_Union[BoundingBox, _Mapping]] = ..., conditions: _Optional[_Iterable[str]] = ..., countries: _Optional[_Iterable[str]] = ..., alerted_since: _Optional[str] = ..., today: _Optional[str] = ...) -> None: ...

class FacetSelection(_message.Message):
    __slots__ = ("facet", "values")
    FACET_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    facet: str
    values: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, facet: _Optional[str] = ..., values: _Optional[_Iterable[str]] = ...) -> None: ...

class BoundingBox(_message.Message):
    __slots__ = ("south", "west", "north", "east")
    SOUTH_FIELD_NUMBER: _ClassVar[int]
    WEST_FIELD_NUMBER: _ClassVar[int]
    NORTH_FIELD_NUMBER: _ClassVar[int]
    EAST_FIELD_NUMBER: _ClassVar[int]
    south: float
    west: float
    north: float
    east: float
    def __init__(self, south: _Optional[float] = ..., west: _Optional[float] = ..., north: _Optional[float] = ..., east: _Optional[float] = ...) -> None: ...

class SummaryOptions(_message.Message):
    __slots__ = ("facets", "facet_size", "histogram", "zoom_histogram", "map_points")
    FACETS_FIELD_NUMBER: _ClassVar[int]
    FACET_SIZE_FIELD_NUMBER: _ClassVar[int]
    HISTOGRAM_FIELD_NUMBER: _ClassVar[int]
    ZOOM_HISTOGRAM_FIELD_NUMBER: _ClassVar[int]
    MAP_POINTS_FIELD_NUMBER: _ClassVar[int]
    facets: _containers.RepeatedScalarFieldContainer[str]
    facet_size: int
    histogram: str
    zoom_histogram: bool
    map_points: int
    def __init__(self, facets: _Optional[_Iterable[str]] = ..., facet_size: _Optional[int] = ..., histogram: _Optional[str] = ..., zoom_histogram: _Optional[bool] = ..., map_points: _Optional[int] = ...) -> None: ...

class SearchSummary(_message.Message):
    __slots__ = ("facets", "histogram_interval", "histogram", "map_points", "more_map_points")
    FACETS_FIELD_NUMBER: _ClassVar[int]
    HISTOGRAM_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    HISTOGRAM_FIELD_NUMBER: _ClassVar[int]
    MAP_POINTS_FIELD_NUMBER: _ClassVar[int]
    MORE_MAP_POINTS_FIELD_NUMBER: _ClassVar[int]
    facets: _containers.RepeatedCompositeFieldContainer[Facet]
    histogram_interval: str
    histogram: _containers.RepeatedCompositeFieldContainer[HistogramBar]
    map_points: _containers.RepeatedCompositeFieldContainer[MapPoint]
    more_map_points: bool
    def __init__(self, facets: _Optional[_Iterable[_Union[Facet, _Mapping]]] = ..., histogram_interval: _Optional[str] = ..., histogram: _Optional[_Iterable[_Union[HistogramBar, _Mapping]]] = ..., map_points: _Optional[_Iterable[_Union[MapPoint, _Mapping]]] = ..., more_map_points: _Optional[bool] = ...) -> None: ...

class Facet(_message.Message):
    __slots__ = ("name", "title", "values", "more")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    name: str
    title: str
    values: _containers.RepeatedCompositeFieldContainer[FacetValue]
    more: bool
    def __init__(self, name: _Optional[str] = ..., title: _Optional[str] = ..., values: _Optional[_Iterable[_Union[FacetValue, _Mapping]]] = ..., more: _Optional[bool] = ...) -> None: ...

class FacetValue(_message.Message):
    __slots__ = ("value", "label", "count", "selected")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SELECTED_FIELD_NUMBER: _ClassVar[int]
    value: str
    label: str
    count: int
    selected: bool
    def __init__(self, value: _Optional[str] = ..., label: _Optional[str] = ..., count: _Optional[int] = ..., selected: _Optional[bool] = ...) -> None: ...

class HistogramBar(_message.Message):
    __slots__ = ("first_day", "last_day", "count")
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    first_day: str
    last_day: str
    count: int
    def __init__(self, first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class MapPoint(_message.Message):
    __slots__ = ("name", "country", "latitude", "longitude", "count", "value")
    NAME_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    country: str
    latitude: float
    longitude: float
    count: int
    value: str
    def __init__(self, name: _Optional[str] = ..., country: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., count: _Optional[int] = ..., value: _Optional[str] = ...) -> None: ...

class QueryReading(_message.Message):
    __slots__ = ("text", "facet", "value", "label")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FACET_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    text: str
    facet: str
    value: str
    label: str
    def __init__(self, text: _Optional[str] = ..., facet: _Optional[str] = ..., value: _Optional[str] = ..., label: _Optional[str] = ...) -> None: ...

class Highlight(_message.Message):
    __slots__ = ("text", "matches")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    text: str
    matches: _containers.RepeatedCompositeFieldContainer[_annotation_pb2.Span]
    def __init__(self, text: _Optional[str] = ..., matches: _Optional[_Iterable[_Union[_annotation_pb2.Span, _Mapping]]] = ...) -> None: ...

class SearchSignalsRequest(_message.Message):
    __slots__ = ("filter", "order_by", "summary", "highlight", "page_size", "page_token", "return_partial_success")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ORDER_BY_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    HIGHLIGHT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    RETURN_PARTIAL_SUCCESS_FIELD_NUMBER: _ClassVar[int]
    filter: SearchFilter
    order_by: str
    summary: SummaryOptions
    highlight: bool
    page_size: int
    page_token: str
    return_partial_success: bool
    def __init__(self, filter: _Optional[_Union[SearchFilter, _Mapping]] = ..., order_by: _Optional[str] = ..., summary: _Optional[_Union[SummaryOptions, _Mapping]] = ..., highlight: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., return_partial_success: _Optional[bool] = ...) -> None: ...

class SearchSignalsResponse(_message.Message):
    __slots__ = ("hits", "total", "next_page_token", "summary", "readings", "unreachable")
    HITS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    READINGS_FIELD_NUMBER: _ClassVar[int]
    UNREACHABLE_FIELD_NUMBER: _ClassVar[int]
    hits: _containers.RepeatedCompositeFieldContainer[SignalHit]
    total: int
    next_page_token: str
    summary: SearchSummary
    readings: _containers.RepeatedCompositeFieldContainer[QueryReading]
    unreachable: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, hits: _Optional[_Iterable[_Union[SignalHit, _Mapping]]] = ..., total: _Optional[int] = ..., next_page_token: _Optional[str] = ..., summary: _Optional[_Union[SearchSummary, _Mapping]] = ..., readings: _Optional[_Iterable[_Union[QueryReading, _Mapping]]] = ..., unreachable: _Optional[_Iterable[str]] = ...) -> None: ...

class SignalHit(_message.Message):
    __slots__ = ("signal", "phase", "headline", "passage")
    SIGNAL_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    signal: _signals_pb2.Signal
    phase: str
    headline: Highlight
    passage: Highlight
    def __init__(self, signal: _Optional[_Union[_signals_pb2.Signal, _Mapping]] = ..., phase: _Optional[str] = ..., headline: _Optional[_Union[Highlight, _Mapping]] = ..., passage: _Optional[_Union[Highlight, _Mapping]] = ...) -> None: ...

class SearchDocumentsRequest(_message.Message):
    __slots__ = ("filter", "order_by", "summary", "highlight", "page_size", "page_token", "whole", "return_partial_success")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ORDER_BY_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    HIGHLIGHT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WHOLE_FIELD_NUMBER: _ClassVar[int]
    RETURN_PARTIAL_SUCCESS_FIELD_NUMBER: _ClassVar[int]
    filter: SearchFilter
    order_by: str
    summary: SummaryOptions
    highlight: bool
    page_size: int
    page_token: str
    whole: bool
    return_partial_success: bool
    def __init__(self, filter: _Optional[_Union[SearchFilter, _Mapping]] = ..., order_by: _Optional[str] = ..., summary: _Optional[_Union[SummaryOptions, _Mapping]] = ..., highlight: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., whole: _Optional[bool] = ..., return_partial_success: _Optional[bool] = ...) -> None: ...

class SearchDocumentsResponse(_message.Message):
    __slots__ = ("hits", "total", "next_page_token", "summary", "readings", "unreachable")
    HITS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    READINGS_FIELD_NUMBER: _ClassVar[int]
    UNREACHABLE_FIELD_NUMBER: _ClassVar[int]
    hits: _containers.RepeatedCompositeFieldContainer[DocumentHit]
    total: int
    next_page_token: str
    summary: SearchSummary
    readings: _containers.RepeatedCompositeFieldContainer[QueryReading]
    unreachable: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, hits: _Optional[_Iterable[_Union[DocumentHit, _Mapping]]] = ..., total: _Optional[int] = ..., next_page_token: _Optional[str] = ..., summary: _Optional[_Union[SearchSummary, _Mapping]] = ..., readings: _Optional[_Iterable[_Union[QueryReading, _Mapping]]] = ..., unreachable: _Optional[_Iterable[str]] = ...) -> None: ...

class DocumentHit(_message.Message):
    __slots__ = ("key", "id", "day", "url", "source", "outcome", "language", "events", "tags", "headline", "passage", "stored")
    KEY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIELD_NUMBER: _ClassVar[int]
    STORED_FIELD_NUMBER: _ClassVar[int]
    key: str
    id: str
    day: str
    url: str
    source: _common_pb2.Source
    outcome: _signals_pb2.DocumentOutcome
    language: str
    events: _containers.RepeatedCompositeFieldContainer[_annotation_pb2.Event]
    tags: _containers.RepeatedScalarFieldContainer[str]
    headline: Highlight
    passage: Highlight
    stored: _signals_pb2.StoredDocument
    def __init__(self, key: _Optional[str] = ..., id: _Optional[str] = ..., day: _Optional[str] = ..., url: _Optional[str] = ..., source: _Optional[_Union[_common_pb2.Source, _Mapping]] = ..., outcome: _Optional[_Union[_signals_pb2.DocumentOutcome, str]] = ..., language: _Optional[str] = ..., events: _Optional[_Iterable[_Union[_annotation_pb2.Event, _Mapping]]] = ..., tags: _Optional[_Iterable[str]] = ..., headline: _Optional[_Union[Highlight, _Mapping]] = ..., passage: _Optional[_Union[Highlight, _Mapping]] = ..., stored: _Optional[_Union[_signals_pb2.StoredDocument, _Mapping]] = ...) -> None: ...

class CompleteNameRequest(_message.Message):
    __slots__ = ("prefix", "limit")
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    limit: int
    def __init__(self, prefix: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class CompleteNameResponse(_message.Message):
    __slots__ = ("completions",)
    COMPLETIONS_FIELD_NUMBER: _ClassVar[int]
    completions: _containers.RepeatedCompositeFieldContainer[NameCompletion]
    def __init__(self, completions: _Optional[_Iterable[_Union[NameCompletion, _Mapping]]] = ...) -> None: ...

class NameCompletion(_message.Message):
    __slots__ = ("facet", "value", "label", "synonym", "signals")
    FACET_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    SYNONYM_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    facet: str
    value: str
    label: str
    synonym: str
    signals: int
    def __init__(self, facet: _Optional[str] = ..., value: _Optional[str] = ..., label: _Optional[str] = ..., synonym: _Optional[str] = ..., signals: _Optional[int] = ...) -> None: ...
