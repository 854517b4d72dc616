"""ScreeningService. Projects, and the numerical libraries behind them, are loaded when first asked for."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.empty_pb2 import Empty

from tocsin.v1 import screening_pb2 as pb
from tocsin_common.documents import BATCH_BYTES, check_batch
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_common.names import check_name
from tocsin_common.paging import page_cursor, page_of, page_size, page_token
from tocsin_common.rpc.call import ANONYMOUS, Call
from tocsin_common.rpc.status import to_status
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_common.slices import slices
from tocsin_relevance.checks import require
from tocsin_relevance.screening.lessons import Lessons
from tocsin_relevance.screening.options import options_of

if TYPE_CHECKING:
    from tocsin_relevance.screening.project import Projects

_MAX_NEXT = 100
_MAX_CRITERIA = 10_000
_MAX_QUERY = 1000


class ScreeningServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    @cached_property
    def _projects(self) -> "Projects":
        from tocsin_relevance.screening.project import Projects

        return Projects(self._runtime)

    def CreateScreeningProject(self, requests: Iterator[pb.CreateScreeningProjectRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._projects.store.check_free(check_name(first.project.name))
        _check_settings(first.project)
        return self._runtime.operations.start("create-screening-project", requests)

    def AddCitations(self, requests: Iterator[pb.AddCitationsRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._projects.store.projects.get(first.project)
        return self._runtime.operations.start("add-citations", requests)

    def RouteScreeningProject(self, request: pb.RouteScreeningProjectRequest, call: Call) -> Operation:
        self._projects.store.projects.get(request.project)
        return self._runtime.operations.start("route-screening-project", [request])

    def GetScreeningProject(self, request: pb.GetScreeningProjectRequest, call: Call) -> pb.ScreeningProject:
        return self._described(request.name, keep=True)

    def ListScreeningProjects(
        self, request: pb.ListScreeningProjectsRequest, call: Call
    ) -> pb.ListScreeningProjectsResponse:
        stored, token = self._projects.store.projects.page(request)
        response = pb.ListScreeningProjectsResponse(next_page_token=token)
        for project in stored:
            with suppress(NotFound):
                response.projects.append(
                    self._described(pb.ScreeningProject.FromString(project.message).name, keep=False)
                )
        return response

    def DeleteScreeningProject(self, request: pb.DeleteScreeningProjectRequest, call: Call) -> Empty:
        Lessons(self._runtime).pass_on(request.name)
        self._projects.delete(request.name)
        return Empty()

    def NextScreeningRecords(
        self, request: pb.NextScreeningRecordsRequest, call: Call
    ) -> pb.NextScreeningRecordsResponse:
        require(request, count=(request.count >= 0, "0 or more"))
        with self._projects.open(request.project) as project:
            return project.next_records(call.user or ANONYMOUS, request, min(request.count or 1, _MAX_NEXT))

    def DecideScreeningRecords(
        self, request: pb.DecideScreeningRecordsRequest, call: Call
    ) -> pb.DecideScreeningRecordsResponse:
        check_batch(request.decisions, "decisions")
        response, accepted = pb.DecideScreeningRecordsResponse(), []
        with self._projects.open(request.project) as project:
            for decision in request.decisions:
                result = response.results.add()
                try:
                    project.check(decision)
                except InvalidArgument as error:
                    result.CopyFrom(to_status(error))
                else:
                    accepted.append(decision)
            project.decide(call.user or ANONYMOUS, accepted)
            if project.index.router:
                records = {decision.record for decision in accepted if decision.included or decision.send_to}
                Lessons(self._runtime).mark(project.index.router, request.project, records)
        return response

    def ListScreeningRecords(
        self, request: pb.ListScreeningRecordsRequest, call: Call
    ) -> pb.ListScreeningRecordsResponse:
        require(request, query=(len(request.query) <= _MAX_QUERY, f"at most {_MAX_QUERY:,} characters"))
        response, most, size = pb.ListScreeningRecordsResponse(), page_size(request), 0
        with self._projects.open(request.project) as project:
            for place in project.matching(request.status, request.query, max(page_cursor(request, int) or 0, 0)):
                if len(response.records) == most or size >= 4 * BATCH_BYTES:
                    response.next_page_token = page_token(request, place)
                    break
                response.records.append(project.listed(place, at_conflict=request.status == "conflict"))
                size += response.records[-1].ByteSize()
        return response

    def ListScreeningDecisions(
        self, request: pb.ListScreeningDecisionsRequest, call: Call
    ) -> pb.ListScreeningDecisionsResponse:
        with self._projects.open(request.project) as project:
            decisions, token = page_of(project.decisions, request)
        return pb.ListScreeningDecisionsResponse(decisions=decisions, next_page_token=token)

    def ExportScreeningProject(
        self, request: pb.ExportScreeningProjectRequest, call: Call
    ) -> Iterator[pb.ExportScreeningProjectResponse]:
        from tocsin_relevance.screening.project import OpenProject
        from tocsin_relevance.screening.results import exported

        # A copy of its own, so that no screener waits for a long export.
        project = OpenProject(self._projects.store, self._projects.store.projects.get(request.project))
        project.log.catch_up()
        content = exported(project, request)
        for piece in slices(content, BATCH_BYTES):
            yield pb.ExportScreeningProjectResponse(content=piece)

    def SimulateScreening(self, requests: Iterator[pb.SimulateScreeningRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        _check_settings(first)
        require(first, batch=(0 <= first.batch <= _MAX_NEXT, f"from 1 to {_MAX_NEXT}"))
        return self._runtime.operations.start("simulate-screening", requests)

    def _described(self, name: str, *, keep: bool) -> pb.ScreeningProject:
        from tocsin_relevance.screening.results import described

        with self._projects.open(name, keep=keep) as project:
            return described(project)


def _check_settings(message: pb.ScreeningProject | pb.SimulateScreeningRequest) -> None:
    options_of(message.options)
    require(message, criteria=(len(message.criteria) <= _MAX_CRITERIA, f"at most {_MAX_CRITERIA:,} characters"))
