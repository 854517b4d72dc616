"""Running a detector on one's own counts."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from tocsin.client.connection import Connection
from tocsin.v1 import detectors_pb2 as pb
from tocsin.v1.detectors_pb2_grpc import DetectorServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.pipelining import pipelined
from tocsin_common.rpc.status import from_status


def count_series(
    counts: Iterable[float | None],
    *,
    id: str = "",
    frequency: int = 0,
    first: int | None = None,
    days: Iterable[str | date] = (),
) -> pb.CountSeries:
    """A series as the contract has it. None and NaN are missing counts."""
    values = [None if count is None or count != count else count for count in counts]
    return pb.CountSeries(
        id=id,
        counts=[value or 0 for value in values],
        missing=[index for index, value in enumerate(values) if value is None],
        frequency=frequency,
        first=first,
        days=[str(day)[:10] for day in days],
    )


class DetectorMethods(Connection):
    def detect(
        self,
        counts: Iterable[float | None],
        detector: str,
        *,
        frequency: int = 0,
        first: int | None = None,
        days: Iterable[str | date] = (),
        **options: Any,
    ) -> pb.DetectResult:
        """Judge one series. Other keywords are the fields of DetectorOptions, such as `alpha`."""
        series = count_series(counts, frequency=frequency, first=first, days=days)
        (result,) = self.detect_each([series], detector, **options)
        if result.HasField("error"):
            raise from_status(result.error)
        return result

    def detect_each(self, series: Iterable[pb.CountSeries], detector: str, **options: Any) -> Iterator[pb.DetectResult]:
        """One result a series, in order and streamed. One that was refused has an `error`."""
        try:
            chosen = pb.DetectorOptions(**options)
        except (ValueError, TypeError) as error:
            raise InvalidArgument(f"Not an option of a detector: {error}", field="options") from None
        requests = (pb.DetectRequest(detector=detector, series=batch, options=chosen) for batch in batches(series))
        for response in pipelined(DetectorServiceStub(self.channel).Detect, requests):
            yield from response.results
