from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Annotation(_message.Message):
    __slots__ = ("id", "language", "unreadable", "sentences", "conditions", "locations", "times", "organisms", "counts", "title", "events", "published")
    ID_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    UNREADABLE_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    LOCATIONS_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    ORGANISMS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_FIELD_NUMBER: _ClassVar[int]
    id: str
    language: str
    unreadable: bool
    sentences: _containers.RepeatedCompositeFieldContainer[Span]
    conditions: _containers.RepeatedCompositeFieldContainer[ConditionEntity]
    locations: _containers.RepeatedCompositeFieldContainer[LocationEntity]
    times: _containers.RepeatedCompositeFieldContainer[TimeEntity]
    organisms: _containers.RepeatedCompositeFieldContainer[OrganismEntity]
    counts: _containers.RepeatedCompositeFieldContainer[CountEntity]
    title: TitleEntities
    events: _containers.RepeatedCompositeFieldContainer[Event]
    published: str
    def __init__(self, id: _Optional[str] = ..., language: _Optional[str] = ..., unreadable: _Optional[bool] = ..., sentences: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., conditions: _Optional[_Iterable[_Union[ConditionEntity, _Mapping]]] = ..., locations: _Optional[_Iterable[_Union[LocationEntity, _Mapping]]] = ..., times: _Optional[_Iterable[_Union[TimeEntity, _Mapping]]] = ..., organisms: _Optional[_Iterable[_Union[OrganismEntity, _Mapping]]] = ..., counts: _Optional[_Iterable[_Union[CountEntity, _Mapping]]] = ..., title: _Optional[_Union[TitleEntities, _Mapping]] = ..., events: _Optional[_Iterable[_Union[Event, _Mapping]]] = ..., published: _Optional[str] = ...) -> None: ...

class TitleEntities(_message.Message):
    __slots__ = ("sentences", "conditions", "locations", "times", "organisms", "counts")
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    LOCATIONS_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    ORGANISMS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    sentences: _containers.RepeatedCompositeFieldContainer[Span]
    conditions: _containers.RepeatedCompositeFieldContainer[ConditionEntity]
    locations: _containers.RepeatedCompositeFieldContainer[LocationEntity]
    times: _containers.RepeatedCompositeFieldContainer[TimeEntity]
    organisms: _containers.RepeatedCompositeFieldContainer[OrganismEntity]
    counts: _containers.RepeatedCompositeFieldContainer[CountEntity]
    def __init__(self, sentences: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., conditions: _Optional[_Iterable[_Union[ConditionEntity, _Mapping]]] = ..., locations: _Optional[_Iterable[_Union[LocationEntity, _Mapping]]] = ..., times: _Optional[_Iterable[_Union[TimeEntity, _Mapping]]] = ..., organisms: _Optional[_Iterable[_Union[OrganismEntity, _Mapping]]] = ..., counts: _Optional[_Iterable[_Union[CountEntity, _Mapping]]] = ...) -> None: ...

class Span(_message.Message):
    __slots__ = ("start", "end", "in_title")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    IN_TITLE_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    in_title: bool
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., in_title: _Optional[bool] = ...) -> None: ...

class ConditionEntity(_message.Message):
    __slots__ = ("start", "end", "condition_id", "name", "kind", "icd9", "subtype", "assertion", "cue", "scope")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    CONDITION_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    ICD9_FIELD_NUMBER: _ClassVar[int]
    SUBTYPE_FIELD_NUMBER: _ClassVar[int]
    ASSERTION_FIELD_NUMBER: _ClassVar[int]
    CUE_FIELD_NUMBER: _ClassVar[int]
    SCOPE_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    condition_id: str
    name: str
    kind: str
    icd9: str
    subtype: str
    assertion: str
    cue: Span
    scope: Span
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., condition_id: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[str] = ..., icd9: _Optional[str] = ..., subtype: _Optional[str] = ..., assertion: _Optional[str] = ..., cue: _Optional[_Union[Span, _Mapping]] = ..., scope: _Optional[_Union[Span, _Mapping]] = ...) -> None: ...

class LocationEntity(_message.Message):
    __slots__ = ("start", "end", "name", "kind", "country", "region", "latitude", "longitude", "demonym", "who_region")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    DEMONYM_FIELD_NUMBER: _ClassVar[int]
    WHO_REGION_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    name: str
    kind: str
    country: str
    region: str
    latitude: float
    longitude: float
    demonym: bool
    who_region: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., name: _Optional[str] = ..., kind: _Optional[str] = ..., country: _Optional[str] = ..., region: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., demonym: _Optional[bool] = ..., who_region: _Optional[str] = ...) -> None: ...

class TimeEntity(_message.Message):
    __slots__ = ("start", "end", "value", "end_value", "first_day", "last_day")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    END_VALUE_FIELD_NUMBER: _ClassVar[int]
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    value: str
    end_value: str
    first_day: str
    last_day: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., value: _Optional[str] = ..., end_value: _Optional[str] = ..., first_day: _Optional[str] = ..., last_day: _Optional[str] = ...) -> None: ...

class OrganismEntity(_message.Message):
    __slots__ = ("start", "end", "kind", "host", "name")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    kind: str
    host: str
    name: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., kind: _Optional[str] = ..., host: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class CountEntity(_message.Message):
    __slots__ = ("start", "end", "kind", "value", "max_value", "status", "period")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    MAX_VALUE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    kind: str
    value: int
    max_value: int
    status: str
    period: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., kind: _Optional[str] = ..., value: _Optional[int] = ..., max_value: _Optional[int] = ..., status: _Optional[str] = ..., period: _Optional[str] = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ("condition", "condition_id", "condition_kind", "icd9", "concern", "subtype", "assertion", "country", "country_name", "who_region", "region", "place", "latitude", "longitude", "place_assumed", "host", "species", "cases", "deaths", "counts", "time", "flags", "evidence")
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    CONDITION_ID_FIELD_NUMBER: _ClassVar[int]
    CONDITION_KIND_FIELD_NUMBER: _ClassVar[int]
    ICD9_FIELD_NUMBER: _ClassVar[int]
    CONCERN_FIELD_NUMBER: _ClassVar[int]
    SUBTYPE_FIELD_NUMBER: _ClassVar[int]
    ASSERTION_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_NAME_FIELD_NUMBER: _ClassVar[int]
    WHO_REGION_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    PLACE_ASSUMED_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    SPECIES_FIELD_NUMBER: _ClassVar[int]
    CASES_FIELD_NUMBER: _ClassVar[int]
    DEATHS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    condition: str
    condition_id: str
    condition_kind: str
    icd9: str
    concern: str
    subtype: str
    assertion: str
    country: str
    country_name: str
    who_region: str
    region: str
    place: str
    latitude: float
    longitude: float
    place_assumed: bool
    host: str
    species: str
    cases: int
    deaths: int
    counts: _containers.RepeatedCompositeFieldContainer[EventCount]
    time: str
    flags: _containers.RepeatedScalarFieldContainer[str]
    evidence: _containers.RepeatedCompositeFieldContainer[Span]
    def __init__(self, condition: _Optional[str] = ..., condition_id: _Optional[str] = ..., condition_kind: _Optional[str] = ..., icd9: _Optional[str] = ..., concern: _Optional[str] = ..., subtype: _Optional[str] = ..., assertion: _Optional[str] = ..., country: _Optional[str] = ..., country_name: _Optional[str] = ..., who_region: _Optional[str] = ..., region: _Optional[str] = ..., place: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., place_assumed: _Optional[bool] = ..., host: _Optional[str] = ..., species: _Optional[str] = ..., cases: _Optional[int] = ..., deaths: _Optional[int] = ..., counts: _Optional[_Iterable[_Union[EventCount, _Mapping]]] = ..., time: _Optional[str] = ..., flags: _Optional[_Iterable[str]] = ..., evidence: _Optional[_Iterable[_Union[Span, _Mapping]]] = ...) -> None: ...

class EventCount(_message.Message):
    __slots__ = ("kind", "value", "status", "period", "evidence", "worldwide")
    KIND_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    WORLDWIDE_FIELD_NUMBER: _ClassVar[int]
    kind: str
    value: int
    status: str
    period: str
    evidence: Span
    worldwide: bool
    def __init__(self, kind: _Optional[str] = ..., value: _Optional[int] = ..., status: _Optional[str] = ..., period: _Optional[str] = ..., evidence: _Optional[_Union[Span, _Mapping]] = ..., worldwide: _Optional[bool] = ...) -> None: ...
