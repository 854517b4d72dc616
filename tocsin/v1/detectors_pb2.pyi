from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class DetectRequest(_message.Message):
    __slots__ = ("detector", "series", "options")
    DETECTOR_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    detector: str
    series: _containers.RepeatedCompositeFieldContainer[CountSeries]
    options: DetectorOptions
    def __init__(self, detector: _Optional[str] = ..., series: _Optional[_Iterable[_Union[CountSeries, _Mapping]]] = ..., options: _Optional[_Union[DetectorOptions, _Mapping]] = ...) -> None: ...

class CountSeries(_message.Message):
    __slots__ = ("id", "counts", "missing", "frequency", "first", "days")
    ID_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    id: str
    counts: _containers.RepeatedScalarFieldContainer[float]
    missing: _containers.RepeatedScalarFieldContainer[int]
    frequency: int
    first: int
    days: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., counts: _Optional[_Iterable[float]] = ..., missing: _Optional[_Iterable[int]] = ..., frequency: _Optional[int] = ..., first: _Optional[int] = ..., days: _Optional[_Iterable[str]] = ...) -> None: ...

class DetectorOptions(_message.Message):
    __slots__ = ("alpha", "baseline", "min_sigma", "threshold", "allowance", "transform", "reset", "cycles", "half_window", "periods", "recent_excluded", "reweight_above", "trend_p", "bound", "min_cases")
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    BASELINE_FIELD_NUMBER: _ClassVar[int]
    MIN_SIGMA_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    ALLOWANCE_FIELD_NUMBER: _ClassVar[int]
    TRANSFORM_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    CYCLES_FIELD_NUMBER: _ClassVar[int]
    HALF_WINDOW_FIELD_NUMBER: _ClassVar[int]
    PERIODS_FIELD_NUMBER: _ClassVar[int]
    RECENT_EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    REWEIGHT_ABOVE_FIELD_NUMBER: _ClassVar[int]
    TREND_P_FIELD_NUMBER: _ClassVar[int]
    BOUND_FIELD_NUMBER: _ClassVar[int]
    MIN_CASES_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    baseline: int
    min_sigma: float
    threshold: float
    allowance: float
    transform: str
    reset: bool
    cycles: int
    half_window: int
    periods: int
    recent_excluded: int
    reweight_above: float
    trend_p: float
    bound: str
    min_cases: int
    def __init__(self, alpha: _Optional[float] = ..., baseline: _Optional[int] = ..., min_sigma: _Optional[float] = ..., threshold: _Optional[float] = ..., allowance: _Optional[float] = ..., transform: _Optional[str] = ..., reset: _Optional[bool] = ..., cycles: _Optional[int] = ..., half_window: _Optional[int] = ..., periods: _Optional[int] = ..., recent_excluded: _Optional[int] = ..., reweight_above: _Optional[float] = ..., trend_p: _Optional[float] = ..., bound: _Optional[str] = ..., min_cases: _Optional[int] = ...) -> None: ...

class DetectResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[DetectResult]
    def __init__(self, results: _Optional[_Iterable[_Union[DetectResult, _Mapping]]] = ...) -> None: ...

class DetectResult(_message.Message):
    __slots__ = ("id", "first", "points", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    first: int
    points: _containers.RepeatedCompositeFieldContainer[DetectorPoint]
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., first: _Optional[int] = ..., points: _Optional[_Iterable[_Union[DetectorPoint, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class DetectorPoint(_message.Message):
    __slots__ = ("alarm", "upper_bound", "expected", "statistic", "count", "day")
    ALARM_FIELD_NUMBER: _ClassVar[int]
    UPPER_BOUND_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_FIELD_NUMBER: _ClassVar[int]
    STATISTIC_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    alarm: bool
    upper_bound: float
    expected: float
    statistic: float
    count: float
    day: str
    def __init__(self, alarm: _Optional[bool] = ..., upper_bound: _Optional[float] = ..., expected: _Optional[float] = ..., statistic: _Optional[float] = ..., count: _Optional[float] = ..., day: _Optional[str] = ...) -> None: ...
