"""LabellingService."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.empty_pb2 import Empty

from tocsin.v1 import labelling_pb2 as pb
from tocsin_common.documents import BATCH_BYTES, check_batch, day_of
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_common.names import check_name
from tocsin_common.paging import page_cursor, page_of, page_size, page_token
from tocsin_common.rpc.call import ANONYMOUS, Call
from tocsin_common.rpc.status import to_status
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_relevance.checks import require
from tocsin_relevance.filters.stored import KIND
from tocsin_relevance.labelling.tasks import IMPORT, RESOLUTION, Tasks, options_of
from tocsin_relevance.messages import add_cues, plain_reading

_MAX_NEXT = 100
_MAX_SAMPLE = 10_000
_MAX_NOTE = 2000
_MAX_ORIGIN = 100


class LabellingServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    @cached_property
    def _tasks(self) -> Tasks:
        return Tasks(self._runtime)

    def CreateLabellingTask(self, requests: Iterator[pb.CreateLabellingTaskRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._tasks.check_free(check_name(first.task.name))
        options_of(first.task.options)
        require(first.task, question=(len(first.task.question) <= _MAX_NOTE, f"at most {_MAX_NOTE:,} characters"))
        require(first, sample_dropped=(0 <= first.sample_dropped <= _MAX_SAMPLE, f"at most {_MAX_SAMPLE:,}"))
        day_of(first.since)
        return self._runtime.operations.start("create-labelling-task", requests)

    def AddLabellingItems(self, requests: Iterator[pb.AddLabellingItemsRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        with self._tasks.open(first.task) as task:
            if task.message.dropped_documents:
                raise InvalidArgument(f"{first.task} is a random sample, which added items would spoil.", field="task")
        return self._runtime.operations.start("add-labelling-items", requests)

    def GetLabellingTask(self, request: pb.GetLabellingTaskRequest, call: Call) -> pb.LabellingTask:
        with self._tasks.open(request.name, keep=False) as task:
            return task.described()

    def ListLabellingTasks(self, request: pb.ListLabellingTasksRequest, call: Call) -> pb.ListLabellingTasksResponse:
        stored, token = self._tasks.tasks.page(request)
        response = pb.ListLabellingTasksResponse(next_page_token=token)
        for name in (pb.LabellingTask.FromString(task.message).name for task in stored):
            with suppress(NotFound), self._tasks.open(name, keep=False) as task:
                response.tasks.append(task.described())
        return response

    def DeleteLabellingTask(self, request: pb.DeleteLabellingTaskRequest, call: Call) -> Empty:
        self._tasks.delete(request.name)
        return Empty()

    def NextLabellingItems(self, request: pb.NextLabellingItemsRequest, call: Call) -> pb.NextLabellingItemsResponse:
        require(request, count=(request.count >= 0, "0 or more"))
        response = pb.NextLabellingItemsResponse()
        with self._tasks.open(request.task) as task:
            for place in task.next_items(call.user or ANONYMOUS, min(request.count or 1, _MAX_NEXT)):
                item = response.items.add(number=place + 1, document=task.document(place))
                # A review of dropped documents is a measurement, which hints would sway.
                if not task.message.dropped_documents and (explained := task.session.explain(place)):
                    item.score, cues = explained
                    add_cues(item.cues, plain_reading(item.document), cues)
            response.progress.CopyFrom(task.progress())
        return response

    def AnswerLabellingItems(
        self, request: pb.AnswerLabellingItemsRequest, call: Call
    ) -> pb.AnswerLabellingItemsResponse:
        check_batch(request.labels, "labels")
        response, accepted = pb.AnswerLabellingItemsResponse(), []
        with self._tasks.open(request.task) as task:
            for label in request.labels:
                result = response.results.add()
                try:
                    _check_label(label, task.size)
                except InvalidArgument as error:
                    result.CopyFrom(to_status(error))
                else:
                    label.labeller, label.origin = call.user or ANONYMOUS, label.origin or "api"
                    accepted.append(pb.Label.FromString(label.SerializeToString()))
            task.record(accepted)
            response.progress.CopyFrom(task.progress())
        return response

    def ListLabels(self, request: pb.ListLabelsRequest, call: Call) -> pb.ListLabelsResponse:
        with self._tasks.open(request.task) as task:
            labels, token = page_of(task.labels, request)
        return pb.ListLabelsResponse(labels=labels, next_page_token=token)

    def ListLabellingItems(self, request: pb.ListLabellingItemsRequest, call: Call) -> pb.ListLabellingItemsResponse:
        response, most, size = pb.ListLabellingItemsResponse(), page_size(request), 0
        with self._tasks.open(request.task) as task:
            tally = task.ballots.tally()
            for place in range(max(page_cursor(request, int) or 0, 0), task.size):
                relevant, conflict = tally.labels.get(place), place in tally.conflicts
                if (request.only_settled and relevant is None) or (request.only_conflicts and not conflict):
                    continue
                if place in task.erased:
                    continue
                if len(response.items) == most or size >= 4 * BATCH_BYTES:
                    response.next_page_token = page_token(request, place)
                    break
                item = response.items.add(number=place + 1, document=task.document(place), relevant=relevant)
                item.gold, item.conflict = place in task.ballots.gold, conflict
                size += item.ByteSize()
        return response

    def GetLearningCurve(self, request: pb.GetLearningCurveRequest, call: Call) -> pb.LearningCurve:
        with self._tasks.open(request.task) as task:
            points = task.session.curve()
        return pb.LearningCurve(
            points=[pb.LearningPoint(labels=given, resolved=resolved, **scores) for given, resolved, scores in points]
        )

    def SimulateLabelling(self, requests: Iterator[pb.SimulateLabellingRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._runtime.models.check_name(first.name, KIND)
        options_of(first.options)
        require(first, budget=(first.budget > 0, "at least 1"), batch=(0 <= first.batch <= _MAX_NEXT, "from 1 to 100"))
        return self._runtime.operations.start("simulate-labelling", requests)


def _check_label(label: pb.Label, items: int) -> None:
    own_origin = label.origin not in (IMPORT, RESOLUTION) and len(label.origin) <= _MAX_ORIGIN
    require(
        label,
        item=(1 <= label.item <= items, f"from 1 to {items:,}"),
        reason=(len(label.reason) <= _MAX_NOTE, f"at most {_MAX_NOTE:,} characters"),
        origin=(own_origin, f"at most {_MAX_ORIGIN} characters, and neither {IMPORT} nor {RESOLUTION}"),
    )
