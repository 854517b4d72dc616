"""Screening projects, and simulations of them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from tocsin.client.arguments import DocumentLike, as_document
from tocsin.client.connection import Connection, raise_first_refusal
from tocsin.client.relevance import YesNoExample, as_yes_no_examples
from tocsin.v1 import screening_pb2 as pb
from tocsin.v1.screening_pb2_grpc import ScreeningServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.files import atomic_write
from tocsin_common.paging import paged
from tocsin_common.progress import Progress

CitationLike = pb.Citation | DocumentLike | os.PathLike[str]
"""A message, a document, or the `Path` of a citation file."""


class ScreeningMethods(Connection):
    def create_screening_project(
        self,
        name: str,
        citations: Iterable[CitationLike],
        *,
        known: Iterable[CitationLike] = (),
        criteria: str = "",
        progress: Progress | None = None,
        **options: Any,
    ) -> pb.ScreeningProject:
        """Make a project. `known` papers are relevant, whether or not the search found them.

        `options` are the fields of ScreeningOptions, such as `votes` and `recall`.
        """
        project = pb.ScreeningProject(name=name, criteria=criteria, options=pb.ScreeningOptions(**options))
        parts = (pb.CreateScreeningProjectRequest(citations=batch) for batch in _citation_batches(citations, known))
        self.prepare("relevance", "gateway")
        operation = self._screening.CreateScreeningProject(
            chain([pb.CreateScreeningProjectRequest(project=project)], parts)
        )
        return self.wait(operation, pb.ScreeningProject, progress)

    def add_citations(
        self,
        project: str,
        citations: Iterable[CitationLike] = (),
        *,
        known: Iterable[CitationLike] = (),
        progress: Progress | None = None,
    ) -> pb.ScreeningProject:
        parts = (pb.AddCitationsRequest(citations=batch) for batch in _citation_batches(citations, known))
        self.prepare("relevance", "gateway")
        operation = self._screening.AddCitations(chain([pb.AddCitationsRequest(project=project)], parts))
        return self.wait(operation, pb.ScreeningProject, progress)

    def route_screening_project(
        self,
        project: str,
        router: str = "",
        *,
        experts: Mapping[str, str] | None = None,
        teach: bool = False,
        progress: Progress | None = None,
    ) -> pb.ScreeningProject:
        """Give each domain a queue, and `experts` theirs. With `teach`, the router first learns from them."""
        request = pb.RouteScreeningProjectRequest(project=project, router=router, experts=experts, teach=teach)
        self.prepare("relevance", "gateway")
        return self.wait(self._screening.RouteScreeningProject(request), pb.ScreeningProject, progress)

    def screening_project(self, name: str) -> pb.ScreeningProject:
        return self._screening.GetScreeningProject(pb.GetScreeningProjectRequest(name=name))

    def screening_projects(self) -> list[pb.ScreeningProject]:
        return list(paged(self._screening.ListScreeningProjects, pb.ListScreeningProjectsRequest(), "projects"))

    def delete_screening_project(self, name: str) -> None:
        self._screening.DeleteScreeningProject(pb.DeleteScreeningProjectRequest(name=name))

    def next_records(
        self, project: str, count: int = 1, *, stage: str = "", queue: str = "", random: bool = False
    ) -> pb.NextScreeningRecordsResponse:
        """The records that this user should decide next, and whether they may stop."""
        request = pb.NextScreeningRecordsRequest(project=project, count=count, stage=stage, queue=queue, random=random)
        return self._screening.NextScreeningRecords(request)

    def decide_records(
        self,
        project: str,
        decisions: Mapping[int, bool | None],
        *,
        stage: str = "",
        reason: str = "",
        overrule: bool = False,
    ) -> None:
        """Store decisions by record number. None is "cannot tell". A refused one is raised after the rest."""
        self._decide(
            project,
            (
                pb.ScreeningDecision(record=record, included=included, stage=stage, reason=reason, overrule=overrule)
                for record, included in decisions.items()
            ),
        )

    def send_record(self, project: str, record: int, domain: str) -> None:
        """Move a record to another domain's queue."""
        self._decide(project, [pb.ScreeningDecision(record=record, send_to=domain)])

    def screening_records(
        self, project: str, query: str = "", *, status: str = "", limit: int = 0
    ) -> Iterator[pb.ScreeningRecord]:
        """The records that hold every word of `query` and have the `status`, which may also be "conflict"."""
        request = pb.ListScreeningRecordsRequest(project=project, query=query, status=status)
        return paged(self._screening.ListScreeningRecords, request, "records", limit=limit)

    def screening_decisions(self, project: str) -> Iterator[pb.ScreeningDecision]:
        """Who decided what, when, and under which model."""
        return paged(
            self._screening.ListScreeningDecisions, pb.ListScreeningDecisionsRequest(project=project), "decisions"
        )

    def export_screening(
        self,
        project: str,
        path: str | os.PathLike[str],
        *,
        status: str = "",
        duplicates: bool = False,
        decisions: bool = False,
    ) -> None:
        """Write the records to a .ris or .csv file or, with `decisions`, who decided what to a .csv file."""
        ending, endings = Path(path).suffix.lower(), (".csv",) if decisions else (".csv", ".ris")
        if ending not in endings:
            raise InvalidArgument(f"The file's name must end in {' or '.join(endings)}.")
        request = pb.ExportScreeningProjectRequest(
            project=project, format="decisions" if decisions else ending[1:], status=status, duplicates=duplicates
        )
        with atomic_write(Path(path)) as file:
            file.writelines(piece.content for piece in self._screening.ExportScreeningProject(request))

    def simulate_screening(
        self,
        examples: Iterable[YesNoExample],
        *,
        known: Iterable[str] = (),
        criteria: str = "",
        batch: int = 1,
        progress: Progress | None = None,
        **options: Any,
    ) -> pb.SimulateScreeningResponse:
        """Play a finished review through, from the `known` ids or the criteria. `options` are as for a project."""
        first = pb.SimulateScreeningRequest(
            known=known, criteria=criteria, batch=batch, options=pb.ScreeningOptions(**options)
        )
        parts = (pb.SimulateScreeningRequest(examples=part) for part in batches(as_yes_no_examples(examples)))
        self.prepare("relevance", "gateway")
        return self.wait(
            self._screening.SimulateScreening(chain([first], parts)), pb.SimulateScreeningResponse, progress
        )

    def _decide(self, project: str, decisions: Iterable[pb.ScreeningDecision]) -> None:
        request = pb.DecideScreeningRecordsRequest(project=project, decisions=decisions)
        raise_first_refusal(self._screening.DecideScreeningRecords(request).results)

    @property
    def _screening(self) -> Any:
        return ScreeningServiceStub(self.channel)


def _citation_batches(found: Iterable[CitationLike], known: Iterable[CitationLike]) -> Iterator[list[pb.Citation]]:
    priors = (
        pb.Citation(document=one.document, fields=one.fields, prior=True, included=True) for one in _as_citations(known)
    )
    return batches(chain(_as_citations(found), priors))


def _as_citations(items: Iterable[CitationLike]) -> Iterator[pb.Citation]:
    if isinstance(items, str):
        raise InvalidArgument("Give a list of citations, documents or pathlib.Path objects, not one string.")
    for item in items:
        if isinstance(item, os.PathLike):
            from tocsin.readers import read_documents
            from tocsin.readers.citation_messages import to_citation

            yield from (to_citation(*read) for read in read_documents(item, dates="ignored"))
        else:
            yield item if isinstance(item, pb.Citation) else pb.Citation(document=as_document(item))
