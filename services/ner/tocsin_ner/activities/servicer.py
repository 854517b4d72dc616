"""ActivityService, and the job that its operation runs."""

from collections.abc import Iterator
from itertools import chain

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import activities_pb2 as pb
from tocsin_common.documents import MAX_DOCUMENT_CHARACTERS, check_batch, check_document
from tocsin_common.errors import InvalidArgument
from tocsin_common.operations import Job
from tocsin_common.rpc.call import Call
from tocsin_common.runtime import Runtime
from tocsin_ner.activities.acquisition import DEFAULT_LIMIT, Acquirer, Post, Question, Ranked
from tocsin_ner.activities.tally import AUTHOR, SUBJECT
from tocsin_ner.pack import DEFAULT_LANGUAGE, Pack
from tocsin_ner.syntax.parser import check_installed, shared_parser

ACTIVITIES_JOB = "acquire-activities"

_SOURCES = {SUBJECT: pb.ACTIVITY_SOURCE_SUBJECT, AUTHOR: pb.ACTIVITY_SOURCE_AUTHOR}


class ActivityServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def AcquireActivities(self, requests: Iterator[pb.AcquireActivitiesRequest], call: Call) -> Operation:
        first = next(requests, pb.AcquireActivitiesRequest())
        _acquirer(first.options)
        check_installed()
        return self._runtime.operations.start(ACTIVITIES_JOB, _checked(chain([first], requests), first.options))


def acquire(job: Job) -> pb.ActivityReport:
    options = next(job.requests(pb.AcquireActivitiesRequest)).options
    job.progress(0, "Loading the parser")
    report = _acquirer(options).acquire(_posts(job), shared_parser())
    message = pb.ActivityReport(
        documents=report.documents,
        parsed_sentences=report.parsed_sentences,
        repeated_sentences=report.repeated_sentences,
        authored_documents=report.authored_documents,
    )
    for occupation, ranked in report.activities.items():
        message.occupations.add(occupation=occupation, activities=map(_activity, ranked))
    return message


def _acquirer(options: pb.ActivityOptions) -> Acquirer:
    occupations: dict[str, list[str]] = {}
    for occupation in options.occupations:
        occupations.setdefault(occupation.name.strip(), []).extend(occupation.titles)
    sources = [source for source, value in _SOURCES.items() if value in options.sources] or list(_SOURCES)
    pooled = options.ranking != pb.ACTIVITY_RANKING_CHI_SQUARE
    question = Question(occupations, sources, options.limit or DEFAULT_LIMIT, options.activity, pooled)
    return Acquirer(Pack.shipped()[DEFAULT_LANGUAGE], question)


def _checked(
    requests: Iterator[pb.AcquireActivitiesRequest], options: pb.ActivityOptions
) -> Iterator[pb.AcquireActivitiesRequest]:
    has_documents = has_authors = False
    for request in requests:
        check_batch(request.documents)
        for item in request.documents:
            if len(item.document.title) + len(item.document.text) > MAX_DOCUMENT_CHARACTERS:
                check_document(item.document)
            has_documents = True
            has_authors = has_authors or bool(item.occupation or item.profile)
        yield request
    if not has_documents:
        raise InvalidArgument("No documents were given.", reason="NO_DOCUMENTS", field="documents")
    if set(options.sources) == {pb.ACTIVITY_SOURCE_AUTHOR} and not has_authors:
        message = "No document has an `occupation` or a `profile`, which the source `author` needs."
        raise InvalidArgument(message, reason="NO_AUTHORS", field="documents")


def _posts(job: Job) -> Iterator[Post]:
    total = sum(len(request.documents) for request in job.requests(pb.AcquireActivitiesRequest))
    items = (item for request in job.requests(pb.AcquireActivitiesRequest) for item in request.documents)
    for done, item in enumerate(items):
        job.progress(0.95 * done / total, "Parsing")
        document = item.document
        yield Post(f"{document.title}\n\n{document.text}", document.id, item.occupation.strip(), item.profile)
    job.progress(0.95, "Ranking")


def _activity(ranked: Ranked) -> pb.Activity:
    message = pb.Activity(text=str(ranked.activity), score=ranked.score, **ranked.activity._asdict())
    for finding, examples in ranked.evidence:
        message.evidence.add(
            source=_SOURCES[finding.source],
            count=finding.documents,
            other_count=finding.other_documents,
            chi_square=finding.chi_square,
            examples=[example._asdict() for example in examples],
        )
    return message
