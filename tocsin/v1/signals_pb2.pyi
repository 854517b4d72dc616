import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import annotation_pb2 as _annotation_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import relevance_pb2 as _relevance_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class DocumentOutcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DOCUMENT_OUTCOME_UNSPECIFIED: _ClassVar[DocumentOutcome]
    DOCUMENT_OUTCOME_IN_SIGNAL: _ClassVar[DocumentOutcome]
    DOCUMENT_OUTCOME_UNREAD_LANGUAGE: _ClassVar[DocumentOutcome]
    DOCUMENT_OUTCOME_NO_CONDITION: _ClassVar[DocumentOutcome]
    DOCUMENT_OUTCOME_IRRELEVANT: _ClassVar[DocumentOutcome]
    DOCUMENT_OUTCOME_NO_EVENT: _ClassVar[DocumentOutcome]
    DOCUMENT_OUTCOME_MARKED_IRRELEVANT: _ClassVar[DocumentOutcome]

class StoreStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STORE_STATUS_UNSPECIFIED: _ClassVar[StoreStatus]
    STORE_STATUS_ACCEPTED: _ClassVar[StoreStatus]
    STORE_STATUS_UPDATED: _ClassVar[StoreStatus]
    STORE_STATUS_DUPLICATE: _ClassVar[StoreStatus]
    STORE_STATUS_REJECTED: _ClassVar[StoreStatus]

class SignalPriority(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SIGNAL_PRIORITY_UNSPECIFIED: _ClassVar[SignalPriority]
    SIGNAL_PRIORITY_BACKGROUND: _ClassVar[SignalPriority]
    SIGNAL_PRIORITY_LOW: _ClassVar[SignalPriority]
    SIGNAL_PRIORITY_MEDIUM: _ClassVar[SignalPriority]
    SIGNAL_PRIORITY_HIGH: _ClassVar[SignalPriority]

class TriageStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TRIAGE_STATUS_UNSPECIFIED: _ClassVar[TriageStatus]
    TRIAGE_STATUS_NEW: _ClassVar[TriageStatus]
    TRIAGE_STATUS_WATCHING: _ClassVar[TriageStatus]
    TRIAGE_STATUS_VERIFIED: _ClassVar[TriageStatus]
    TRIAGE_STATUS_DISMISSED: _ClassVar[TriageStatus]
    TRIAGE_STATUS_CLOSED: _ClassVar[TriageStatus]
DOCUMENT_OUTCOME_UNSPECIFIED: DocumentOutcome
DOCUMENT_OUTCOME_IN_SIGNAL: DocumentOutcome
DOCUMENT_OUTCOME_UNREAD_LANGUAGE: DocumentOutcome
DOCUMENT_OUTCOME_NO_CONDITION: DocumentOutcome
DOCUMENT_OUTCOME_IRRELEVANT: DocumentOutcome
DOCUMENT_OUTCOME_NO_EVENT: DocumentOutcome
DOCUMENT_OUTCOME_MARKED_IRRELEVANT: DocumentOutcome
STORE_STATUS_UNSPECIFIED: StoreStatus
STORE_STATUS_ACCEPTED: StoreStatus
STORE_STATUS_UPDATED: StoreStatus
STORE_STATUS_DUPLICATE: StoreStatus
STORE_STATUS_REJECTED: StoreStatus
SIGNAL_PRIORITY_UNSPECIFIED: SignalPriority
SIGNAL_PRIORITY_BACKGROUND: SignalPriority
SIGNAL_PRIORITY_LOW: SignalPriority
SIGNAL_PRIORITY_MEDIUM: SignalPriority
SIGNAL_PRIORITY_HIGH: SignalPriority
TRIAGE_STATUS_UNSPECIFIED: TriageStatus
TRIAGE_STATUS_NEW: TriageStatus
TRIAGE_STATUS_WATCHING: TriageStatus
TRIAGE_STATUS_VERIFIED: TriageStatus
TRIAGE_STATUS_DISMISSED: TriageStatus
TRIAGE_STATUS_CLOSED: TriageStatus

class StoredDocument(_message.Message):
    __slots__ = ("key", "document", "annotation", "relevance", "tags", "outcome", "corrections", "store_time")
    KEY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    ANNOTATION_FIELD_NUMBER: _ClassVar[int]
    RELEVANCE_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_FIELD_NUMBER: _ClassVar[int]
    STORE_TIME_FIELD_NUMBER: _ClassVar[int]
    key: str
    document: _common_pb2.Document
    annotation: _annotation_pb2.Annotation
    relevance: _relevance_pb2.Relevance
    tags: _containers.RepeatedScalarFieldContainer[str]
    outcome: DocumentOutcome
    corrections: _containers.RepeatedCompositeFieldContainer[StoryCorrection]
    store_time: _timestamp_pb2.Timestamp
    def __init__(self, key: _Optional[str] = ..., document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., annotation: _Optional[_Union[_annotation_pb2.Annotation, _Mapping]] = ..., relevance: _Optional[_Union[_relevance_pb2.Relevance, _Mapping]] = ..., tags: _Optional[_Iterable[str]] = ..., outcome: _Optional[_Union[DocumentOutcome, str]] = ..., corrections: _Optional[_Iterable[_Union[StoryCorrection, _Mapping]]] = ..., store_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class StoreDocumentsRequest(_message.Message):
    __slots__ = ("documents", "replace", "reannotate", "defer_signals")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    REANNOTATE_FIELD_NUMBER: _ClassVar[int]
    DEFER_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[StoredDocument]
    replace: bool
    reannotate: bool
    defer_signals: bool
    def __init__(self, documents: _Optional[_Iterable[_Union[StoredDocument, _Mapping]]] = ..., replace: _Optional[bool] = ..., reannotate: _Optional[bool] = ..., defer_signals: _Optional[bool] = ...) -> None: ...

class StoreDocumentsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[StoreResult]
    def __init__(self, results: _Optional[_Iterable[_Union[StoreResult, _Mapping]]] = ...) -> None: ...

class StoreResult(_message.Message):
    __slots__ = ("key", "status", "error")
    KEY_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    key: str
    status: StoreStatus
    error: _status_pb2.Status
    def __init__(self, key: _Optional[str] = ..., status: _Optional[_Union[StoreStatus, str]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class UpdateSignalsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UpdateSignalsResponse(_message.Message):
    __slots__ = ("changed_signals",)
    CHANGED_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    changed_signals: int
    def __init__(self, changed_signals: _Optional[int] = ...) -> None: ...

class GetIndexSummaryRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class IndexSummary(_message.Message):
    __slots__ = ("documents", "signals", "unread_languages", "outcomes", "signals_pending", "first_day", "last_day")
    class UnreadLanguagesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    class OutcomesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    UNREAD_LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_PENDING_FIELD_NUMBER: _ClassVar[int]
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    documents: int
    signals: int
    unread_languages: _containers.ScalarMap[str, int]
    outcomes: _containers.ScalarMap[str, int]
    signals_pending: bool
    first_day: str
    last_day: str
    def __init__(self, documents: _Optional[int] = ..., signals: _Optional[int] = ..., unread_languages: _Optional[_Mapping[str, int]] = ..., outcomes: _Optional[_Mapping[str, int]] = ..., signals_pending: _Optional[bool] = ..., first_day: _Optional[str] = ..., last_day: _Optional[str] = ...) -> None: ...

class GetStoredDocumentRequest(_message.Message):
    __slots__ = ("key",)
    KEY_FIELD_NUMBER: _ClassVar[int]
    key: str
    def __init__(self, key: _Optional[str] = ...) -> None: ...

class ListStoredDocumentsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "source", "since", "until", "omit_analysis")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    OMIT_ANALYSIS_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    source: str
    since: str
    until: str
    omit_analysis: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., source: _Optional[str] = ..., since: _Optional[str] = ..., until: _Optional[str] = ..., omit_analysis: _Optional[bool] = ...) -> None: ...

class ListStoredDocumentsResponse(_message.Message):
    __slots__ = ("documents", "next_page_token")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[StoredDocument]
    next_page_token: str
    def __init__(self, documents: _Optional[_Iterable[_Union[StoredDocument, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ExplainDocumentRequest(_message.Message):
    __slots__ = ("id", "source")
    ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    id: str
    source: str
    def __init__(self, id: _Optional[str] = ..., source: _Optional[str] = ...) -> None: ...

class ExplainDocumentResponse(_message.Message):
    __slots__ = ("explanations",)
    EXPLANATIONS_FIELD_NUMBER: _ClassVar[int]
    explanations: _containers.RepeatedCompositeFieldContainer[DocumentExplanation]
    def __init__(self, explanations: _Optional[_Iterable[_Union[DocumentExplanation, _Mapping]]] = ...) -> None: ...

class DocumentExplanation(_message.Message):
    __slots__ = ("id", "key", "source", "day", "headline", "outcome", "dropped_by", "reason", "signals")
    ID_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    DROPPED_BY_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    id: str
    key: str
    source: str
    day: str
    headline: str
    outcome: DocumentOutcome
    dropped_by: str
    reason: str
    signals: _containers.RepeatedCompositeFieldContainer[SignalMembership]
    def __init__(self, id: _Optional[str] = ..., key: _Optional[str] = ..., source: _Optional[str] = ..., day: _Optional[str] = ..., headline: _Optional[str] = ..., outcome: _Optional[_Union[DocumentOutcome, str]] = ..., dropped_by: _Optional[str] = ..., reason: _Optional[str] = ..., signals: _Optional[_Iterable[_Union[SignalMembership, _Mapping]]] = ...) -> None: ...

class SignalMembership(_message.Message):
    __slots__ = ("signal_id", "title", "copy_of", "alerted", "reason")
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    COPY_OF_FIELD_NUMBER: _ClassVar[int]
    ALERTED_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    signal_id: str
    title: str
    copy_of: str
    alerted: bool
    reason: str
    def __init__(self, signal_id: _Optional[str] = ..., title: _Optional[str] = ..., copy_of: _Optional[str] = ..., alerted: _Optional[bool] = ..., reason: _Optional[str] = ...) -> None: ...

class Signal(_message.Message):
    __slots__ = ("id", "title", "condition", "condition_id", "icd9", "country", "country_name", "region", "who_region", "place_assumed", "first_day", "last_day", "alert_days", "alerts", "stories", "documents", "cases", "deaths", "counts", "places", "hosts", "flags", "subtypes", "sources", "detectors", "priority", "priority_score", "headline", "status", "etag", "new_until", "ongoing_until", "merged_into", "withdrawn", "create_time", "update_time", "days", "history", "news")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    CONDITION_ID_FIELD_NUMBER: _ClassVar[int]
    ICD9_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_NAME_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    WHO_REGION_FIELD_NUMBER: _ClassVar[int]
    PLACE_ASSUMED_FIELD_NUMBER: _ClassVar[int]
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    ALERT_DAYS_FIELD_NUMBER: _ClassVar[int]
    ALERTS_FIELD_NUMBER: _ClassVar[int]
    STORIES_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CASES_FIELD_NUMBER: _ClassVar[int]
    DEATHS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    HOSTS_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    SUBTYPES_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    DETECTORS_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_SCORE_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    NEW_UNTIL_FIELD_NUMBER: _ClassVar[int]
    ONGOING_UNTIL_FIELD_NUMBER: _ClassVar[int]
    MERGED_INTO_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    NEWS_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    condition: str
    condition_id: str
    icd9: str
    country: str
    country_name: str
    region: str
    who_region: str
    place_assumed: bool
    first_day: str
    last_day: str
    alert_days: _containers.RepeatedScalarFieldContainer[str]
    alerts: _containers.RepeatedCompositeFieldContainer[Alert]
    stories: int
    documents: int
    cases: int
    deaths: int
    counts: _containers.RepeatedCompositeFieldContainer[StatedCount]
    places: _containers.RepeatedCompositeFieldContainer[SignalPlace]
    hosts: _containers.RepeatedScalarFieldContainer[str]
    flags: _containers.RepeatedScalarFieldContainer[str]
    subtypes: _containers.RepeatedScalarFieldContainer[str]
    sources: _containers.RepeatedCompositeFieldContainer[_common_pb2.Source]
    detectors: _containers.RepeatedScalarFieldContainer[str]
    priority: SignalPriority
    priority_score: int
    headline: str
    status: TriageStatus
    etag: str
    new_until: str
    ongoing_until: str
    merged_into: str
    withdrawn: bool
    create_time: _timestamp_pb2.Timestamp
    update_time: _timestamp_pb2.Timestamp
    days: _containers.RepeatedCompositeFieldContainer[SignalDay]
    history: _containers.RepeatedCompositeFieldContainer[TriageEntry]
    news: SignalNews
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., condition: _Optional[str] = ..., condition_id: _Optional[str] = ..., icd9: _Optional[str] = ..., country: _Optional[str] = ..., country_name: _Optional[str] = ..., region: _Optional[str] = ..., who_region: _Optional[str] = ..., place_assumed: _Optional[bool] = ..., first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., alert_days: _Optional[_Iterable[str]] = ..., alerts: _Optional[_Iterable[_Union[Alert, _Mapping]]] = ..., stories: _Optional[int] = ..., documents: _Optional[int] = ..., cases: _Optional[int] = ..., deaths: _Optional[int] = ..., counts: _Optional[_Iterable[_Union[StatedCount, _Mapping]]] = ..., places: _Optional[_Iterable[_Union[SignalPlace, _Mapping]]] = ..., hosts: _Optional[_Iterable[str]] = ..., flags: _Optional[_Iterable[str]] = ..., subtypes: _Optional[_Iterable[str]] = ..., sources: _Optional[_Iterable[_Union[_common_pb2.Source, _Mapping]]] = ..., detectors: _Optional[_Iterable[str]] = ..., priority: _Optional[_Union[SignalPriority, str]] = ..., priority_score: _Optional[int] = ..., headline: _Optional[str] = ..., status: _Optional[_Union[TriageStatus, str]] = ..., etag: _Optional[str] = ..., new_until: _Optional[str] = ..., ongoing_until: _Optional[str] = ..., merged_into: _Optional[str] = ..., withdrawn: _Optional[bool] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., update_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., days: _Optional[_Iterable[_Union[SignalDay, _Mapping]]] = ..., history: _Optional[_Iterable[_Union[TriageEntry, _Mapping]]] = ..., news: _Optional[_Union[SignalNews, _Mapping]] = ...) -> None: ...

class Alert(_message.Message):
    __slots__ = ("day", "reason", "detectors", "headline", "document_key", "raise_time")
    DAY_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    DETECTORS_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_KEY_FIELD_NUMBER: _ClassVar[int]
    RAISE_TIME_FIELD_NUMBER: _ClassVar[int]
    day: str
    reason: str
    detectors: _containers.RepeatedScalarFieldContainer[str]
    headline: str
    document_key: str
    raise_time: _timestamp_pb2.Timestamp
    def __init__(self, day: _Optional[str] = ..., reason: _Optional[str] = ..., detectors: _Optional[_Iterable[str]] = ..., headline: _Optional[str] = ..., document_key: _Optional[str] = ..., raise_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SignalDay(_message.Message):
    __slots__ = ("day", "stories", "documents", "expected", "threshold", "cases", "deaths", "alert")
    DAY_FIELD_NUMBER: _ClassVar[int]
    STORIES_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    CASES_FIELD_NUMBER: _ClassVar[int]
    DEATHS_FIELD_NUMBER: _ClassVar[int]
    ALERT_FIELD_NUMBER: _ClassVar[int]
    day: str
    stories: int
    documents: int
    expected: float
    threshold: float
    cases: int
    deaths: int
    alert: bool
    def __init__(self, day: _Optional[str] = ..., stories: _Optional[int] = ..., documents: _Optional[int] = ..., expected: _Optional[float] = ..., threshold: _Optional[float] = ..., cases: _Optional[int] = ..., deaths: _Optional[int] = ..., alert: _Optional[bool] = ...) -> None: ...

class StatedCount(_message.Message):
    __slots__ = ("kind", "value", "day", "sentence", "source", "document_key", "conflicting", "non_human")
    KIND_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_KEY_FIELD_NUMBER: _ClassVar[int]
    CONFLICTING_FIELD_NUMBER: _ClassVar[int]
    NON_HUMAN_FIELD_NUMBER: _ClassVar[int]
    kind: str
    value: int
    day: str
    sentence: str
    source: _common_pb2.Source
    document_key: str
    conflicting: bool
    non_human: bool
    def __init__(self, kind: _Optional[str] = ..., value: _Optional[int] = ..., day: _Optional[str] = ..., sentence: _Optional[str] = ..., source: _Optional[_Union[_common_pb2.Source, _Mapping]] = ..., document_key: _Optional[str] = ..., conflicting: _Optional[bool] = ..., non_human: _Optional[bool] = ...) -> None: ...

class SignalPlace(_message.Message):
    __slots__ = ("name", "region", "latitude", "longitude", "documents")
    NAME_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    region: str
    latitude: float
    longitude: float
    documents: int
    def __init__(self, name: _Optional[str] = ..., region: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., documents: _Optional[int] = ...) -> None: ...

class TriageEntry(_message.Message):
    __slots__ = ("time", "user", "status", "reason", "note", "signal_id")
    TIME_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    time: _timestamp_pb2.Timestamp
    user: str
    status: TriageStatus
    reason: str
    note: str
    signal_id: str
    def __init__(self, time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., user: _Optional[str] = ..., status: _Optional[_Union[TriageStatus, str]] = ..., reason: _Optional[str] = ..., note: _Optional[str] = ..., signal_id: _Optional[str] = ...) -> None: ...

class SignalNews(_message.Message):
    __slots__ = ("seen_time", "new_stories", "new_alert_days", "new_places", "earlier_cases", "earlier_deaths", "changes")
    SEEN_TIME_FIELD_NUMBER: _ClassVar[int]
    NEW_STORIES_FIELD_NUMBER: _ClassVar[int]
    NEW_ALERT_DAYS_FIELD_NUMBER: _ClassVar[int]
    NEW_PLACES_FIELD_NUMBER: _ClassVar[int]
    EARLIER_CASES_FIELD_NUMBER: _ClassVar[int]
    EARLIER_DEATHS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    seen_time: _timestamp_pb2.Timestamp
    new_stories: int
    new_alert_days: _containers.RepeatedScalarFieldContainer[str]
    new_places: _containers.RepeatedScalarFieldContainer[str]
    earlier_cases: int
    earlier_deaths: int
    changes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, seen_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., new_stories: _Optional[int] = ..., new_alert_days: _Optional[_Iterable[str]] = ..., new_places: _Optional[_Iterable[str]] = ..., earlier_cases: _Optional[int] = ..., earlier_deaths: _Optional[int] = ..., changes: _Optional[_Iterable[str]] = ...) -> None: ...

class GetSignalRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class ListStoriesRequest(_message.Message):
    __slots__ = ("signal_id", "page_size", "page_token", "since", "until")
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    signal_id: str
    page_size: int
    page_token: str
    since: str
    until: str
    def __init__(self, signal_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., since: _Optional[str] = ..., until: _Optional[str] = ...) -> None: ...

class ListStoriesResponse(_message.Message):
    __slots__ = ("stories", "next_page_token")
    STORIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    stories: _containers.RepeatedCompositeFieldContainer[Story]
    next_page_token: str
    def __init__(self, stories: _Optional[_Iterable[_Union[Story, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Story(_message.Message):
    __slots__ = ("first", "copies", "documents", "event", "evidence")
    FIRST_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    EVENT_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    first: StoryDocument
    copies: _containers.RepeatedCompositeFieldContainer[StoryDocument]
    documents: int
    event: _annotation_pb2.Event
    evidence: _containers.RepeatedCompositeFieldContainer[EvidencePassage]
    def __init__(self, first: _Optional[_Union[StoryDocument, _Mapping]] = ..., copies: _Optional[_Iterable[_Union[StoryDocument, _Mapping]]] = ..., documents: _Optional[int] = ..., event: _Optional[_Union[_annotation_pb2.Event, _Mapping]] = ..., evidence: _Optional[_Iterable[_Union[EvidencePassage, _Mapping]]] = ...) -> None: ...

class StoryDocument(_message.Message):
    __slots__ = ("key", "id", "headline", "day", "url", "source", "store_time")
    KEY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    STORE_TIME_FIELD_NUMBER: _ClassVar[int]
    key: str
    id: str
    headline: str
    day: str
    url: str
    source: _common_pb2.Source
    store_time: _timestamp_pb2.Timestamp
    def __init__(self, key: _Optional[str] = ..., id: _Optional[str] = ..., headline: _Optional[str] = ..., day: _Optional[str] = ..., url: _Optional[str] = ..., source: _Optional[_Union[_common_pb2.Source, _Mapping]] = ..., store_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class EvidencePassage(_message.Message):
    __slots__ = ("text", "start", "end", "in_title", "entities")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    IN_TITLE_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    text: str
    start: int
    end: int
    in_title: bool
    entities: _containers.RepeatedCompositeFieldContainer[PassageEntity]
    def __init__(self, text: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., in_title: _Optional[bool] = ..., entities: _Optional[_Iterable[_Union[PassageEntity, _Mapping]]] = ...) -> None: ...

class PassageEntity(_message.Message):
    __slots__ = ("start", "end", "kind", "name")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    kind: str
    name: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., kind: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class CountSignalTermsRequest(_message.Message):
    __slots__ = ("signal_id", "limit")
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    signal_id: str
    limit: int
    def __init__(self, signal_id: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class CountSignalTermsResponse(_message.Message):
    __slots__ = ("terms", "entities")
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    terms: _containers.RepeatedCompositeFieldContainer[SignalTerm]
    entities: _containers.RepeatedCompositeFieldContainer[SignalTerm]
    def __init__(self, terms: _Optional[_Iterable[_Union[SignalTerm, _Mapping]]] = ..., entities: _Optional[_Iterable[_Union[SignalTerm, _Mapping]]] = ...) -> None: ...

class SignalTerm(_message.Message):
    __slots__ = ("text", "count", "kind")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    text: str
    count: int
    kind: str
    def __init__(self, text: _Optional[str] = ..., count: _Optional[int] = ..., kind: _Optional[str] = ...) -> None: ...

class TriageSignalRequest(_message.Message):
    __slots__ = ("id", "status", "reason", "note", "etag")
    ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    id: str
    status: TriageStatus
    reason: str
    note: str
    etag: str
    def __init__(self, id: _Optional[str] = ..., status: _Optional[_Union[TriageStatus, str]] = ..., reason: _Optional[str] = ..., note: _Optional[str] = ..., etag: _Optional[str] = ...) -> None: ...

class MarkSignalSeenRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class CorrectStoryRequest(_message.Message):
    __slots__ = ("signal_id", "document_key", "condition", "place", "irrelevant", "restore")
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_KEY_FIELD_NUMBER: _ClassVar[int]
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    IRRELEVANT_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    signal_id: str
    document_key: str
    condition: str
    place: str
    irrelevant: bool
    restore: bool
    def __init__(self, signal_id: _Optional[str] = ..., document_key: _Optional[str] = ..., condition: _Optional[str] = ..., place: _Optional[str] = ..., irrelevant: _Optional[bool] = ..., restore: _Optional[bool] = ...) -> None: ...

class CorrectStoryResponse(_message.Message):
    __slots__ = ("documents", "signals")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    documents: int
    signals: _containers.RepeatedCompositeFieldContainer[SignalMembership]
    def __init__(self, documents: _Optional[int] = ..., signals: _Optional[_Iterable[_Union[SignalMembership, _Mapping]]] = ...) -> None: ...

class StoryCorrection(_message.Message):
    __slots__ = ("time", "user", "irrelevant", "wrong", "right", "story_keys")
    TIME_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    IRRELEVANT_FIELD_NUMBER: _ClassVar[int]
    WRONG_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    STORY_KEYS_FIELD_NUMBER: _ClassVar[int]
    time: _timestamp_pb2.Timestamp
    user: str
    irrelevant: bool
    wrong: _annotation_pb2.Event
    right: _annotation_pb2.Event
    story_keys: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., user: _Optional[str] = ..., irrelevant: _Optional[bool] = ..., wrong: _Optional[_Union[_annotation_pb2.Event, _Mapping]] = ..., right: _Optional[_Union[_annotation_pb2.Event, _Mapping]] = ..., story_keys: _Optional[_Iterable[str]] = ...) -> None: ...

class ListVerdictsRequest(_message.Message):
    __slots__ = ("page_size", "cursor")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    cursor: str
    def __init__(self, page_size: _Optional[int] = ..., cursor: _Optional[str] = ...) -> None: ...

class ListVerdictsResponse(_message.Message):
    __slots__ = ("verdicts", "cursor", "more")
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    verdicts: _containers.RepeatedCompositeFieldContainer[AnalystVerdict]
    cursor: str
    more: bool
    def __init__(self, verdicts: _Optional[_Iterable[_Union[AnalystVerdict, _Mapping]]] = ..., cursor: _Optional[str] = ..., more: _Optional[bool] = ...) -> None: ...

class AnalystVerdict(_message.Message):
    __slots__ = ("document_key", "document", "relevant", "basis", "user", "time")
    DOCUMENT_KEY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    RELEVANT_FIELD_NUMBER: _ClassVar[int]
    BASIS_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    document_key: str
    document: _common_pb2.Document
    relevant: bool
    basis: str
    user: str
    time: _timestamp_pb2.Timestamp
    def __init__(self, document_key: _Optional[str] = ..., document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., relevant: _Optional[bool] = ..., basis: _Optional[str] = ..., user: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class WatchSignalsRequest(_message.Message):
    __slots__ = ("cursor", "from_start", "stop_when_current")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    FROM_START_FIELD_NUMBER: _ClassVar[int]
    STOP_WHEN_CURRENT_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    from_start: bool
    stop_when_current: bool
    def __init__(self, cursor: _Optional[str] = ..., from_start: _Optional[bool] = ..., stop_when_current: _Optional[bool] = ...) -> None: ...

class WatchSignalsResponse(_message.Message):
    __slots__ = ("signal", "cursor", "new_alert_days")
    SIGNAL_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    NEW_ALERT_DAYS_FIELD_NUMBER: _ClassVar[int]
    signal: Signal
    cursor: str
    new_alert_days: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, signal: _Optional[_Union[Signal, _Mapping]] = ..., cursor: _Optional[str] = ..., new_alert_days: _Optional[_Iterable[str]] = ...) -> None: ...

class AlertPolicy(_message.Message):
    __slots__ = ("sensitivity", "detector", "baseline_days", "quiet_days", "regional_countries", "watched_conditions", "muted_conditions")
    SENSITIVITY_FIELD_NUMBER: _ClassVar[int]
    DETECTOR_FIELD_NUMBER: _ClassVar[int]
    BASELINE_DAYS_FIELD_NUMBER: _ClassVar[int]
    QUIET_DAYS_FIELD_NUMBER: _ClassVar[int]
    REGIONAL_COUNTRIES_FIELD_NUMBER: _ClassVar[int]
    WATCHED_CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    MUTED_CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    sensitivity: float
    detector: str
    baseline_days: int
    quiet_days: int
    regional_countries: PolicyNames
    watched_conditions: PolicyNames
    muted_conditions: PolicyNames
    def __init__(self, sensitivity: _Optional[float] = ..., detector: _Optional[str] = ..., baseline_days: _Optional[int] = ..., quiet_days: _Optional[int] = ..., regional_countries: _Optional[_Union[PolicyNames, _Mapping]] = ..., watched_conditions: _Optional[_Union[PolicyNames, _Mapping]] = ..., muted_conditions: _Optional[_Union[PolicyNames, _Mapping]] = ...) -> None: ...

class PolicyNames(_message.Message):
    __slots__ = ("names",)
    NAMES_FIELD_NUMBER: _ClassVar[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...

class GetAlertPolicyRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UpdateAlertPolicyRequest(_message.Message):
    __slots__ = ("policy",)
    POLICY_FIELD_NUMBER: _ClassVar[int]
    policy: AlertPolicy
    def __init__(self, policy: _Optional[_Union[AlertPolicy, _Mapping]] = ...) -> None: ...

class BacktestRequest(_message.Message):
    __slots__ = ("policy", "outbreaks", "within_days", "budget_alerts_a_week", "since", "until")
    POLICY_FIELD_NUMBER: _ClassVar[int]
    OUTBREAKS_FIELD_NUMBER: _ClassVar[int]
    WITHIN_DAYS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_ALERTS_A_WEEK_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    policy: AlertPolicy
    outbreaks: _containers.RepeatedCompositeFieldContainer[KnownOutbreak]
    within_days: int
    budget_alerts_a_week: float
    since: str
    until: str
    def __init__(self, policy: _Optional[_Union[AlertPolicy, _Mapping]] = ..., outbreaks: _Optional[_Iterable[_Union[KnownOutbreak, _Mapping]]] = ..., within_days: _Optional[int] = ..., budget_alerts_a_week: _Optional[float] = ..., since: _Optional[str] = ..., until: _Optional[str] = ...) -> None: ...

class KnownOutbreak(_message.Message):
    __slots__ = ("condition", "country", "day")
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    condition: str
    country: str
    day: str
    def __init__(self, condition: _Optional[str] = ..., country: _Optional[str] = ..., day: _Optional[str] = ...) -> None: ...

class BacktestResponse(_message.Message):
    __slots__ = ("policy", "first_day", "last_day", "alerts", "alerting_signals", "alerts_a_week", "current_alerts_a_week", "weeks", "detectors", "outbreaks", "caught", "over_budget")
    class DetectorsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    POLICY_FIELD_NUMBER: _ClassVar[int]
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    ALERTS_FIELD_NUMBER: _ClassVar[int]
    ALERTING_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    ALERTS_A_WEEK_FIELD_NUMBER: _ClassVar[int]
    CURRENT_ALERTS_A_WEEK_FIELD_NUMBER: _ClassVar[int]
    WEEKS_FIELD_NUMBER: _ClassVar[int]
    DETECTORS_FIELD_NUMBER: _ClassVar[int]
    OUTBREAKS_FIELD_NUMBER: _ClassVar[int]
    CAUGHT_FIELD_NUMBER: _ClassVar[int]
    OVER_BUDGET_FIELD_NUMBER: _ClassVar[int]
    policy: AlertPolicy
    first_day: str
    last_day: str
    alerts: int
    alerting_signals: int
    alerts_a_week: float
    current_alerts_a_week: float
    weeks: _containers.RepeatedCompositeFieldContainer[BacktestWeek]
    detectors: _containers.ScalarMap[str, int]
    outbreaks: _containers.RepeatedCompositeFieldContainer[OutbreakResult]
    caught: int
    over_budget: bool
    def __init__(self, policy: _Optional[_Union[AlertPolicy, _Mapping]] = ..., first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., alerts: _Optional[int] = ..., alerting_signals: _Optional[int] = ..., alerts_a_week: _Optional[float] = ..., current_alerts_a_week: _Optional[float] = ..., weeks: _Optional[_Iterable[_Union[BacktestWeek, _Mapping]]] = ..., detectors: _Optional[_Mapping[str, int]] = ..., outbreaks: _Optional[_Iterable[_Union[OutbreakResult, _Mapping]]] = ..., caught: _Optional[int] = ..., over_budget: _Optional[bool] = ...) -> None: ...

class BacktestWeek(_message.Message):
    __slots__ = ("first_day", "alerts")
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    ALERTS_FIELD_NUMBER: _ClassVar[int]
    first_day: str
    alerts: int
    def __init__(self, first_day: _Optional[str] = ..., alerts: _Optional[int] = ...) -> None: ...

class OutbreakResult(_message.Message):
    __slots__ = ("outbreak", "caught", "alert_day", "delay_days", "reason", "error")
    OUTBREAK_FIELD_NUMBER: _ClassVar[int]
    CAUGHT_FIELD_NUMBER: _ClassVar[int]
    ALERT_DAY_FIELD_NUMBER: _ClassVar[int]
    DELAY_DAYS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    outbreak: KnownOutbreak
    caught: bool
    alert_day: str
    delay_days: int
    reason: str
    error: _status_pb2.Status
    def __init__(self, outbreak: _Optional[_Union[KnownOutbreak, _Mapping]] = ..., caught: _Optional[bool] = ..., alert_day: _Optional[str] = ..., delay_days: _Optional[int] = ..., reason: _Optional[str] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...
