"""DetectorService."""

import math
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING

from tocsin.v1 import detectors_pb2 as pb
from tocsin_common.documents import check_batch
from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status

if TYPE_CHECKING:
    from tocsin_signals.detectors import Options

MAX_REQUEST_POINTS = 500_000

_DAYS_A_CYCLE = 7
_FREQUENCIES = {range(1, 2): _DAYS_A_CYCLE, range(7, 8): 52, range(14, 15): 26, range(28, 32): 12, range(89, 93): 4}


class DetectorServicer:
    def Detect(self, request: pb.DetectRequest, call: Call) -> pb.DetectResponse:
        from tocsin_signals.detectors import Options, history_needed  # NumPy would slow every start of the service

        check_batch(request.series, "series")
        if (points := sum(len(series.counts) for series in request.series)) > MAX_REQUEST_POINTS:
            raise InvalidArgument(
                f"The request has {points:,} points; send at most {MAX_REQUEST_POINTS:,}.", field="series"
            )
        options = Options(**{field.name: value for field, value in request.options.ListFields()})
        history_needed(request.detector, options=options)  # a wrong name or option fails the call, not each series
        response = pb.DetectResponse()
        for series in request.series:
            call.check()
            result = response.results.add(id=series.id)
            try:
                _judge(request.detector, series, options, result)
            except InvalidArgument as error:
                result.error.CopyFrom(to_status(error))
        return response


def _judge(detector: str, series: pb.CountSeries, options: "Options", result: pb.DetectResult) -> None:
    from tocsin_signals.detectors import detect

    counts, days = list(series.counts), _days(series)
    for index in series.missing:
        if not 0 <= index < len(counts):
            raise InvalidArgument(f"There is no point number {index} to be missing.", field="missing")
        counts[index] = math.nan
    verdicts = detect(
        detector,
        counts,
        frequency=series.frequency or _frequency(days),
        first=series.first if series.HasField("first") else None,
        options=options,
        days=days,
    )
    result.first = first = verdicts.first
    columns = [
        [value if math.isfinite(value) else None for value in column]
        for column in (*(array.tolist() for array in verdicts[2:]), counts[first:])
    ]
    labels = map(str, days[first:]) if days else [None] * len(verdicts.alarm)
    for alarm, day, bound, expected, statistic, count in zip(verdicts.alarm.tolist(), labels, *columns, strict=True):
        result.points.add(alarm=alarm, upper_bound=bound, expected=expected, statistic=statistic, count=count, day=day)


def _days(series: pb.CountSeries) -> list[date]:
    if len(series.days) not in (0, len(series.counts)):
        raise InvalidArgument(f"There are {len(series.days)} days for {len(series.counts)} counts.", field="days")
    try:
        days = list(map(date.fromisoformat, series.days))
    except ValueError:
        raise InvalidArgument("Write each day like 2024-03-14.", reason="BAD_DATE", field="days") from None
    steps = [(later - earlier).days for earlier, later in pairwise(days)]
    for day, step in zip(days[1:], steps, strict=True):
        # Months, quarters and years differ in length by up to three days.
        if step <= 0 or abs(step - steps[0]) > (3 if steps[0] >= 28 else 0):
            raise InvalidArgument(
                f"The days are not evenly spaced at {day}. List a gap as a missing count.", field="days"
            )
    return days


def _frequency(days: list[date]) -> int:
    step = (days[1] - days[0]).days if len(days) > 1 else 1
    return next((frequency for steps, frequency in _FREQUENCIES.items() if step in steps), max(round(365 / step), 1))
