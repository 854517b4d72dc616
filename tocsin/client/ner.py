"""Entities and events, the vocabulary, and users' own terms."""

import gzip
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from tocsin.client.arguments import DocumentLike, as_list, each_result
from tocsin.client.connection import Connection
from tocsin.v1 import ner_pb2 as pb
from tocsin.v1 import terms_pb2
from tocsin.v1.annotation_pb2 import Annotation
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin.v1.terms_pb2 import Term
from tocsin.v1.terms_pb2_grpc import TermServiceStub
from tocsin_common.documents import BATCH_BYTES, batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import paged
from tocsin_common.progress import Progress
from tocsin_common.rpc.status import from_status


class NerMethods(Connection):
    def annotate(self, document: DocumentLike) -> Annotation:
        """The entities and events of one document."""
        (result,) = self.annotate_all([document])
        if result.HasField("error"):
            raise from_status(result.error)
        return result.annotation

    def annotate_all(self, documents: Iterable[DocumentLike]) -> Iterator[pb.AnnotateResult]:
        """A result for each document, in order and streamed. One that is refused has an `error`."""
        stub = NerServiceStub(self.channel)

        def send(batch: list[Document]) -> Iterable[pb.AnnotateResult]:
            return stub.Annotate(pb.AnnotateRequest(documents=batch)).results

        return each_result(send, documents)

    def resolve_names(self, phrase: str) -> list[pb.ResolvedName]:
        """The conditions and countries that a phrase names, such as "bird flu in the DRC"."""
        return list(
            NerServiceStub(self.channel).ResolveNames(pb.ResolveNamesRequest(phrases=[phrase])).results[0].names
        )

    def conditions(self, prefix: str = "") -> list[pb.Condition]:
        """The vocabulary, or the conditions with a name that starts so."""
        request = pb.ListConditionsRequest(prefix=prefix)
        return list(paged(NerServiceStub(self.channel).ListConditions, request, "conditions"))

    def countries(self, prefix: str = "") -> list[pb.Country]:
        """All countries, or those with a name that starts so."""
        request = pb.ListCountriesRequest(prefix=prefix)
        return list(paged(NerServiceStub(self.channel).ListCountries, request, "countries"))

    def terms(self) -> list[Term]:
        """Users' own conditions, places and gazetteers."""
        return list(paged(TermServiceStub(self.channel).ListTerms, terms_pb2.ListTermsRequest(), "terms"))

    def add_terms(self, terms: Iterable[Term]) -> list[terms_pb2.AddTermResult]:
        """Add conditions and places. One that is refused has an `error`."""
        add = TermServiceStub(self.channel).AddTerms
        return [result for batch in batches(terms) for result in add(terms_pb2.AddTermsRequest(terms=batch)).results]

    def add_condition(
        self,
        name: str,
        synonyms: Iterable[str] = (),
        *,
        kind: str = "",
        parent: str = "",
        icd9: str = "",
        concern: str = "",
        hosts: Iterable[str] = (),
    ) -> Term:
        """Add a condition or, if the name is known, add to that one."""
        facts = terms_pb2.ConditionTerm(kind=kind, parent=parent, icd9=icd9, concern=concern, hosts=as_list(hosts))
        return self._add_term(Term(name=name, synonyms=as_list(synonyms), condition=facts))

    def add_place(
        self,
        name: str,
        country: str,
        synonyms: Iterable[str] = (),
        *,
        region: str = "",
        latitude: float | None = None,
        longitude: float | None = None,
        kind: str = "",
    ) -> Term:
        """Add a local place."""
        facts = terms_pb2.PlaceTerm(country=country, region=region, latitude=latitude, longitude=longitude, kind=kind)
        return self._add_term(Term(name=name, synonyms=as_list(synonyms), place=facts))

    def add_gazetteer(self, file: str | Path, *, name: str = "", progress: Progress | None = None) -> Term:
        """Add a GeoNames file (.txt, .zip or .gz). `name` defaults to the file's."""
        path = Path(file)
        failures: list[Exception] = []

        def requests(content: IO[bytes]) -> Iterator[terms_pb2.AddGazetteerRequest]:
            yield terms_pb2.AddGazetteerRequest(name=name or "-".join(path.name.partition(".")[0].split()))
            try:
                while part := content.read(BATCH_BYTES):
                    yield terms_pb2.AddGazetteerRequest(content=part)
            except _UNREADABLE as error:
                failures.append(error)
                raise

        try:
            with ExitStack() as files:
                operation = TermServiceStub(self.channel).AddGazetteer(requests(_open_geonames(path, files)))
        except Exception as error:
            # gRPC reports only that the stream broke, not why.
            cause = failures[0] if failures else error
            if isinstance(cause, _UNREADABLE):
                raise InvalidArgument(f"Cannot read {path}: {cause}.") from None
            raise
        return self.wait(operation, Term, progress)

    def remove_term(self, term_id: str) -> Term:
        return TermServiceStub(self.channel).DeleteTerm(terms_pb2.DeleteTermRequest(id=term_id))

    def _add_term(self, term: Term) -> Term:
        (result,) = self.add_terms([term])
        if result.HasField("error"):
            raise from_status(result.error)
        return result.term


_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error)


def _open_geonames(path: Path, files: ExitStack) -> IO[bytes]:
    if path.suffix.lower() == ".zip":
        archive = files.enter_context(zipfile.ZipFile(path))
        members = [member for member in archive.infolist() if member.filename.lower() != "readme.txt"]
        if not members:
            raise InvalidArgument(f"{path} holds no GeoNames file.")
        return files.enter_context(archive.open(max(members, key=lambda member: member.file_size)))
    return files.enter_context(gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb"))  # type: ignore[arg-type]
