import datetime

from google.longrunning import operations_pb2 as _operations_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import search_pb2 as _search_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ClusterPruning(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CLUSTER_PRUNING_UNSPECIFIED: _ClassVar[ClusterPruning]
    CLUSTER_PRUNING_HH: _ClassVar[ClusterPruning]
    CLUSTER_PRUNING_HL: _ClassVar[ClusterPruning]
    CLUSTER_PRUNING_LH: _ClassVar[ClusterPruning]
    CLUSTER_PRUNING_NONE: _ClassVar[ClusterPruning]
CLUSTER_PRUNING_UNSPECIFIED: ClusterPruning
CLUSTER_PRUNING_HH: ClusterPruning
CLUSTER_PRUNING_HL: ClusterPruning
CLUSTER_PRUNING_LH: ClusterPruning
CLUSTER_PRUNING_NONE: ClusterPruning

class Clustering(_message.Message):
    __slots__ = ("name", "settings", "filter", "run", "documents", "clusters", "unassigned", "cohesion", "silhouette", "log_likelihoods", "needs_rerun", "temporary", "creator", "run_time", "etag")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    UNASSIGNED_FIELD_NUMBER: _ClassVar[int]
    COHESION_FIELD_NUMBER: _ClassVar[int]
    SILHOUETTE_FIELD_NUMBER: _ClassVar[int]
    LOG_LIKELIHOODS_FIELD_NUMBER: _ClassVar[int]
    NEEDS_RERUN_FIELD_NUMBER: _ClassVar[int]
    TEMPORARY_FIELD_NUMBER: _ClassVar[int]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    RUN_TIME_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    name: str
    settings: ClusterSettings
    filter: _search_pb2.SearchFilter
    run: int
    documents: int
    clusters: int
    unassigned: int
    cohesion: float
    silhouette: float
    log_likelihoods: _containers.RepeatedScalarFieldContainer[float]
    needs_rerun: bool
    temporary: bool
    creator: str
    run_time: _timestamp_pb2.Timestamp
    etag: str
    def __init__(self, name: _Optional[str] = ..., settings: _Optional[_Union[ClusterSettings, _Mapping]] = ..., filter: _Optional[_Union[_search_pb2.SearchFilter, _Mapping]] = ..., run: _Optional[int] = ..., documents: _Optional[int] = ..., clusters: _Optional[int] = ..., unassigned: _Optional[int] = ..., cohesion: _Optional[float] = ..., silhouette: _Optional[float] = ..., log_likelihoods: _Optional[_Iterable[float]] = ..., needs_rerun: _Optional[bool] = ..., temporary: _Optional[bool] = ..., creator: _Optional[str] = ..., run_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., etag: _Optional[str] = ...) -> None: ...

class ClusterSettings(_message.Message):
    __slots__ = ("method", "clusters", "restarts", "seed", "pruning", "removed_terms", "merged_terms")
    class MergedTermsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    METHOD_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    RESTARTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    PRUNING_FIELD_NUMBER: _ClassVar[int]
    REMOVED_TERMS_FIELD_NUMBER: _ClassVar[int]
    MERGED_TERMS_FIELD_NUMBER: _ClassVar[int]
    method: str
    clusters: int
    restarts: int
    seed: int
    pruning: ClusterPruning
    removed_terms: _containers.RepeatedScalarFieldContainer[str]
    merged_terms: _containers.ScalarMap[str, str]
    def __init__(self, method: _Optional[str] = ..., clusters: _Optional[int] = ..., restarts: _Optional[int] = ..., seed: _Optional[int] = ..., pruning: _Optional[_Union[ClusterPruning, str]] = ..., removed_terms: _Optional[_Iterable[str]] = ..., merged_terms: _Optional[_Mapping[str, str]] = ...) -> None: ...

class Cluster(_message.Message):
    __slots__ = ("id", "name", "documents", "probability", "cohesion", "silhouette", "first_day", "last_day", "terms", "entities", "samples", "growth", "ratings")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    COHESION_FIELD_NUMBER: _ClassVar[int]
    SILHOUETTE_FIELD_NUMBER: _ClassVar[int]
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    LAST_DAY_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    GROWTH_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    documents: int
    probability: float
    cohesion: float
    silhouette: float
    first_day: str
    last_day: str
    terms: _containers.RepeatedCompositeFieldContainer[ClusterTerm]
    entities: _containers.RepeatedCompositeFieldContainer[ClusterTerm]
    samples: _containers.RepeatedCompositeFieldContainer[ClusterMember]
    growth: ClusterGrowth
    ratings: _containers.RepeatedCompositeFieldContainer[ClusterRating]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., documents: _Optional[int] = ..., probability: _Optional[float] = ..., cohesion: _Optional[float] = ..., silhouette: _Optional[float] = ..., first_day: _Optional[str] = ..., last_day: _Optional[str] = ..., terms: _Optional[_Iterable[_Union[ClusterTerm, _Mapping]]] = ..., entities: _Optional[_Iterable[_Union[ClusterTerm, _Mapping]]] = ..., samples: _Optional[_Iterable[_Union[ClusterMember, _Mapping]]] = ..., growth: _Optional[_Union[ClusterGrowth, _Mapping]] = ..., ratings: _Optional[_Iterable[_Union[ClusterRating, _Mapping]]] = ...) -> None: ...

class ClusterTerm(_message.Message):
    __slots__ = ("text", "kind", "count")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    text: str
    kind: str
    count: int
    def __init__(self, text: _Optional[str] = ..., kind: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class ClusterMember(_message.Message):
    __slots__ = ("id", "cluster", "number", "probability", "fit", "headline", "day", "url", "key", "sentences", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    FIT_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    cluster: str
    number: int
    probability: float
    fit: float
    headline: str
    day: str
    url: str
    key: str
    sentences: _containers.RepeatedScalarFieldContainer[str]
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., cluster: _Optional[str] = ..., number: _Optional[int] = ..., probability: _Optional[float] = ..., fit: _Optional[float] = ..., headline: _Optional[str] = ..., day: _Optional[str] = ..., url: _Optional[str] = ..., key: _Optional[str] = ..., sentences: _Optional[_Iterable[str]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class ClusterGrowth(_message.Message):
    __slots__ = ("recent", "earlier", "expected", "p_value", "signal_id", "emerging", "daily")
    RECENT_FIELD_NUMBER: _ClassVar[int]
    EARLIER_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_FIELD_NUMBER: _ClassVar[int]
    P_VALUE_FIELD_NUMBER: _ClassVar[int]
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    EMERGING_FIELD_NUMBER: _ClassVar[int]
    DAILY_FIELD_NUMBER: _ClassVar[int]
    recent: int
    earlier: int
    expected: float
    p_value: float
    signal_id: str
    emerging: bool
    daily: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, recent: _Optional[int] = ..., earlier: _Optional[int] = ..., expected: _Optional[float] = ..., p_value: _Optional[float] = ..., signal_id: _Optional[str] = ..., emerging: _Optional[bool] = ..., daily: _Optional[_Iterable[int]] = ...) -> None: ...

class ClusterRating(_message.Message):
    __slots__ = ("cluster", "run", "pruning", "clarity", "fits", "keywords", "better_cloud", "remark", "cluster_name", "user", "time")
    class FitsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    PRUNING_FIELD_NUMBER: _ClassVar[int]
    CLARITY_FIELD_NUMBER: _ClassVar[int]
    FITS_FIELD_NUMBER: _ClassVar[int]
    KEYWORDS_FIELD_NUMBER: _ClassVar[int]
    BETTER_CLOUD_FIELD_NUMBER: _ClassVar[int]
    REMARK_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_NAME_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    cluster: str
    run: int
    pruning: ClusterPruning
    clarity: int
    fits: _containers.ScalarMap[int, int]
    keywords: _containers.RepeatedScalarFieldContainer[str]
    better_cloud: str
    remark: str
    cluster_name: str
    user: str
    time: _timestamp_pb2.Timestamp
    def __init__(self, cluster: _Optional[str] = ..., run: _Optional[int] = ..., pruning: _Optional[_Union[ClusterPruning, str]] = ..., clarity: _Optional[int] = ..., fits: _Optional[_Mapping[int, int]] = ..., keywords: _Optional[_Iterable[str]] = ..., better_cloud: _Optional[str] = ..., remark: _Optional[str] = ..., cluster_name: _Optional[str] = ..., user: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ClusterRatingSummary(_message.Message):
    __slots__ = ("run", "pruning", "ratings", "clarity", "fit", "agreement", "better_clouds")
    class BetterCloudsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    RUN_FIELD_NUMBER: _ClassVar[int]
    PRUNING_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    CLARITY_FIELD_NUMBER: _ClassVar[int]
    FIT_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    BETTER_CLOUDS_FIELD_NUMBER: _ClassVar[int]
    run: int
    pruning: ClusterPruning
    ratings: int
    clarity: float
    fit: float
    agreement: float
    better_clouds: _containers.ScalarMap[str, int]
    def __init__(self, run: _Optional[int] = ..., pruning: _Optional[_Union[ClusterPruning, str]] = ..., ratings: _Optional[int] = ..., clarity: _Optional[float] = ..., fit: _Optional[float] = ..., agreement: _Optional[float] = ..., better_clouds: _Optional[_Mapping[str, int]] = ...) -> None: ...

class ClusterDocumentsRequest(_message.Message):
    __slots__ = ("name", "settings", "documents")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    settings: ClusterSettings
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    def __init__(self, name: _Optional[str] = ..., settings: _Optional[_Union[ClusterSettings, _Mapping]] = ..., documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ...) -> None: ...

class ClusterSearchRequest(_message.Message):
    __slots__ = ("name", "settings", "filter")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    name: str
    settings: ClusterSettings
    filter: _search_pb2.SearchFilter
    def __init__(self, name: _Optional[str] = ..., settings: _Optional[_Union[ClusterSettings, _Mapping]] = ..., filter: _Optional[_Union[_search_pb2.SearchFilter, _Mapping]] = ...) -> None: ...

class RerunClusteringRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ListClusteringsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListClusteringsResponse(_message.Message):
    __slots__ = ("clusterings", "next_page_token")
    CLUSTERINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    clusterings: _containers.RepeatedCompositeFieldContainer[Clustering]
    next_page_token: str
    def __init__(self, clusterings: _Optional[_Iterable[_Union[Clustering, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetClusteringRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class UpdateClusteringRequest(_message.Message):
    __slots__ = ("name", "restore_terms", "remove_terms", "merge_terms", "pruning", "method", "clusters", "restarts", "seed", "etag")
    class MergeTermsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    RESTORE_TERMS_FIELD_NUMBER: _ClassVar[int]
    REMOVE_TERMS_FIELD_NUMBER: _ClassVar[int]
    MERGE_TERMS_FIELD_NUMBER: _ClassVar[int]
    PRUNING_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    RESTARTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    name: str
    restore_terms: _containers.RepeatedScalarFieldContainer[str]
    remove_terms: _containers.RepeatedScalarFieldContainer[str]
    merge_terms: _containers.ScalarMap[str, str]
    pruning: ClusterPruning
    method: str
    clusters: int
    restarts: int
    seed: int
    etag: str
    def __init__(self, name: _Optional[str] = ..., restore_terms: _Optional[_Iterable[str]] = ..., remove_terms: _Optional[_Iterable[str]] = ..., merge_terms: _Optional[_Mapping[str, str]] = ..., pruning: _Optional[_Union[ClusterPruning, str]] = ..., method: _Optional[str] = ..., clusters: _Optional[int] = ..., restarts: _Optional[int] = ..., seed: _Optional[int] = ..., etag: _Optional[str] = ...) -> None: ...

class DeleteClusteringRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class DeleteClusteringResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListClustersRequest(_message.Message):
    __slots__ = ("clustering", "pruning", "page_size", "page_token")
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    PRUNING_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    pruning: ClusterPruning
    page_size: int
    page_token: str
    def __init__(self, clustering: _Optional[str] = ..., pruning: _Optional[_Union[ClusterPruning, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListClustersResponse(_message.Message):
    __slots__ = ("clusters", "next_page_token", "total", "clustering")
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    clusters: _containers.RepeatedCompositeFieldContainer[Cluster]
    next_page_token: str
    total: int
    clustering: Clustering
    def __init__(self, clusters: _Optional[_Iterable[_Union[Cluster, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., total: _Optional[int] = ..., clustering: _Optional[_Union[Clustering, _Mapping]] = ...) -> None: ...

class GetClusterRequest(_message.Message):
    __slots__ = ("clustering", "id", "pruning")
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    PRUNING_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    id: str
    pruning: ClusterPruning
    def __init__(self, clustering: _Optional[str] = ..., id: _Optional[str] = ..., pruning: _Optional[_Union[ClusterPruning, str]] = ...) -> None: ...

class ListClusterMembersRequest(_message.Message):
    __slots__ = ("clustering", "cluster", "page_size", "page_token")
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    cluster: str
    page_size: int
    page_token: str
    def __init__(self, clustering: _Optional[str] = ..., cluster: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListClusterMembersResponse(_message.Message):
    __slots__ = ("members", "next_page_token")
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    members: _containers.RepeatedCompositeFieldContainer[ClusterMember]
    next_page_token: str
    def __init__(self, members: _Optional[_Iterable[_Union[ClusterMember, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AssignClustersRequest(_message.Message):
    __slots__ = ("clustering", "documents")
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    def __init__(self, clustering: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ...) -> None: ...

class AssignClustersResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[ClusterAssignment]
    def __init__(self, results: _Optional[_Iterable[_Union[ClusterAssignment, _Mapping]]] = ...) -> None: ...

class ClusterAssignment(_message.Message):
    __slots__ = ("id", "cluster", "cluster_name", "probability", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    CLUSTER_NAME_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    cluster: str
    cluster_name: str
    probability: float
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., cluster: _Optional[str] = ..., cluster_name: _Optional[str] = ..., probability: _Optional[float] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class EvaluateClusteringRequest(_message.Message):
    __slots__ = ("clustering", "groups", "groups_in_order")
    class GroupsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_IN_ORDER_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    groups: _containers.ScalarMap[str, str]
    groups_in_order: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, clustering: _Optional[str] = ..., groups: _Optional[_Mapping[str, str]] = ..., groups_in_order: _Optional[_Iterable[str]] = ...) -> None: ...

class EvaluateClusteringResponse(_message.Message):
    __slots__ = ("documents", "groups", "clusters", "links", "b_cubed")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    B_CUBED_FIELD_NUMBER: _ClassVar[int]
    documents: int
    groups: int
    clusters: int
    links: ClusterAgreement
    b_cubed: ClusterAgreement
    def __init__(self, documents: _Optional[int] = ..., groups: _Optional[int] = ..., clusters: _Optional[int] = ..., links: _Optional[_Union[ClusterAgreement, _Mapping]] = ..., b_cubed: _Optional[_Union[ClusterAgreement, _Mapping]] = ...) -> None: ...

class ClusterAgreement(_message.Message):
    __slots__ = ("precision", "recall", "f1")
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    F1_FIELD_NUMBER: _ClassVar[int]
    precision: float
    recall: float
    f1: float
    def __init__(self, precision: _Optional[float] = ..., recall: _Optional[float] = ..., f1: _Optional[float] = ...) -> None: ...

class RateClusterRequest(_message.Message):
    __slots__ = ("clustering", "rating")
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    rating: ClusterRating
    def __init__(self, clustering: _Optional[str] = ..., rating: _Optional[_Union[ClusterRating, _Mapping]] = ...) -> None: ...

class ListClusterRatingsRequest(_message.Message):
    __slots__ = ("clustering", "page_size", "page_token")
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    clustering: str
    page_size: int
    page_token: str
    def __init__(self, clustering: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListClusterRatingsResponse(_message.Message):
    __slots__ = ("ratings", "next_page_token", "summaries")
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SUMMARIES_FIELD_NUMBER: _ClassVar[int]
    ratings: _containers.RepeatedCompositeFieldContainer[ClusterRating]
    next_page_token: str
    summaries: _containers.RepeatedCompositeFieldContainer[ClusterRatingSummary]
    def __init__(self, ratings: _Optional[_Iterable[_Union[ClusterRating, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., summaries: _Optional[_Iterable[_Union[ClusterRatingSummary, _Mapping]]] = ...) -> None: ...

class FindEmergingClustersRequest(_message.Message):
    __slots__ = ("day",)
    DAY_FIELD_NUMBER: _ClassVar[int]
    day: str
    def __init__(self, day: _Optional[str] = ...) -> None: ...

class ListEmergingClustersRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListEmergingClustersResponse(_message.Message):
    __slots__ = ("clusters", "next_page_token", "clustering")
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CLUSTERING_FIELD_NUMBER: _ClassVar[int]
    clusters: _containers.RepeatedCompositeFieldContainer[Cluster]
    next_page_token: str
    clustering: Clustering
    def __init__(self, clusters: _Optional[_Iterable[_Union[Cluster, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., clustering: _Optional[_Union[Clustering, _Mapping]] = ...) -> None: ...
