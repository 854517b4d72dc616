"""Limits on what builds up over many calls or messages, and those that cut an answer short.

Reaching most of them would take minutes or gigabytes, so a case lowers its constant; `test_page` holds the real one to
the page. A case's service and its jobs run in the capped process itself, where the constant can be lowered.
"""

import pkgutil
import re
import tempfile
from contextlib import ExitStack, closing
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tests.support.archive import report, reports
from tests.support.capped import words
from tocsin_common.errors import TocsinError
from tocsin_common.operations import Job
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.contract import methods
from tocsin_common.rpc.status import from_status
from tocsin_common.runtime import Runtime
from tocsin_common.service import load_service
from tocsin_common.settings import Settings
from tocsin_common.supervisor import Supervisor

PLAIN = {"embeddings": False}


def texts(count):
    return [{"document": {"text": f"Report {word} of fever"}} for word in words(count)]


def examples(count, field="labels"):
    return [text | {field: [("yes", "no")[number % 2]]} for number, text in enumerate(texts(count))]


def stored(call, documents):
    """Store documents, and give their keys and the first signal's id."""
    keys = [result.key for result in call("StoreDocuments", documents=documents).results]
    return keys, call("SearchSignals").hits[0].signal.id


def task(call, items=4):
    return call("CreateLabellingTask", task={"name": "a", "options": PLAIN}, items=texts(items))


def project(call, citations):
    return call("CreateScreeningProject", project={"name": "a"}, citations=citations)


def router(call, given):
    return call("TrainRouter", name="a", options=PLAIN, examples=given)


def notes(call):
    _, signal = stored(call, [report(0)])
    return [call("TriageSignal", id=signal, note=word) for word in words(4)]


def corrections(call):
    (key,), signal = stored(call, [report(0)])
    for place in ("Kampala", "Lima", "Oslo", "Accra"):
        signal = call("CorrectStory", signal_id=signal, document_key=key, place=place).signals[0].signal_id


def tags(call, given):
    (key,), _ = stored(call, [report(0)])
    return call("TagDocuments", documents=[{"key": key, "tags": given}])


def backup_file(call):
    return call("ImportBackup", {"part": {"header": {"format": 1}}}, part={"file": {"path": "a", "content": b"1234"}})


def annotate(call, text, copies=1):
    return call("Annotate", documents=[{"text": text}] * copies).results[0].annotation


def from_many_sources(call, then, **fields):
    stored(
        call, [report(0, id=word, source=word, place=word, latitude=n, longitude=n) for n, word in enumerate(words(5))]
    )
    return call(then, **fields)


def many_events(call):
    document = report(0)
    document.annotation.events.extend(report(0, country=code).annotation.events[0] for code in ("UG", "HT", "US"))
    stored(call, [document])
    return call("SearchSignals").hits


def many_signals(call, then, **fields):
    stored(call, [report(0, "cholera", country, id=country) for country in ("KE", "UG", "HT", "US", "PE")])
    return call(then, **fields)


# By the constant that is lowered to 3: the calls that pass it.
REFUSED = {
    "gateway.access.keys.MAX_KEYS": lambda call: [call("CreateKey", key={"name": name}) for name in words(4)],
    "gateway.backup.MAX_FILE_BYTES": backup_file,
    "common.operations.ledger.MAX_INPUT_BYTES": task,
    "ingest.sources.registry.MAX_SOURCES": lambda call: [
        call("CreateSource", source={"url": f"https://{host}.test"}) for host in words(4)
    ],
    "ner.terms.store.MAX_TERMS": lambda call: call(
        "AddTerms", terms=[{"name": f"Invented {word}", "condition": {}} for word in words(4)]
    ),
    "ner.terms.servicer.MAX_GAZETTEER_BYTES": lambda call: call("AddGazetteer", name="a", content=b"1234"),
    "signals.notify.servicer.MAX_SEARCHES": lambda call: [
        call("CreateSavedSearch", search={"name": name}) for name in words(4)
    ],
    "signals.triage._MAX_ENTRIES": notes,
    "signals.corrections._MAX_CORRECTIONS": corrections,
    "signals.reporting.servicer.MAX_ROWS": lambda call: (
        stored(call, reports(0, 4)),
        call("DownloadResults", documents=True),
    ),
    "relevance.labelling.jobs.MAX_ITEMS": task,
    "relevance.labelling.jobs.MAX_ITEMS added": lambda call: (
        task(call, 2),
        call("AddLabellingItems", task="a", items=texts(4)),
    ),
    "relevance.labelling.jobs.MAX_ITEMS simulated": lambda call: call(
        "SimulateLabelling", name="a", budget=1, options=PLAIN, examples=examples(4)
    ),
    "relevance.screening.jobs.MAX_CITATIONS": lambda call: project(call, texts(4)),
    "relevance.screening.jobs.MAX_CITATIONS simulated": lambda call: call("SimulateScreening", examples=examples(4)),
    "relevance.screening.jobs._MAX_CITATION_BYTES": lambda call: project(call, texts(1)),
    "relevance.screening.project._MAX_REASON": lambda call: (
        project(call, texts(2)),
        call("DecideScreeningRecords", project="a", decisions=[{"record": 1, "included": True, "reason": "1234"}]),
    ),
    "relevance.labelling.servicer._MAX_NOTE": lambda call: (
        task(call),
        call("AnswerLabellingItems", task="a", labels=[{"item": 1, "relevant": True, "reason": "1234"}]),
    ),
    "relevance.routing.router.MAX_EXAMPLES": lambda call: router(call, examples(4, "domains")),
    "relevance.routing.router.MAX_DOMAINS": lambda call: router(call, [texts(1)[0] | {"domains": words(4)}]),
    "relevance.routing.catalogue._MAX_LABEL": lambda call: router(call, [texts(1)[0] | {"domains": ["1234"]}]),
    "relevance.routing.servicer._MAX_TERMS": lambda call: call("DescribeRouter", model="a", terms=4),
    "topics.topic_models.training.MAX_DOCUMENTS": lambda call: call("TrainTopicModel", name="a", examples=examples(4)),
    "topics.tagging.tagger.MAX_PAGES": lambda call: call("TrainTagger", name="a", examples=examples(4)),
}

# By the constant that is lowered to 3: an answer that would be longer.
CUT = {
    "ner.events.assembly.MAX_EVENTS": lambda call: (
        annotate(call, " ".join(f"Cholera has killed 4 in {at}." for at in ("Peru", "Chad", "Iraq", "Laos"))).events
    ),
    "ner.events.assembly.MAX_EVIDENCE": lambda call: (
        annotate(call, " ".join(f"Cholera has killed {n} people in Peru." for n in range(2, 9))).events[0].evidence
    ),
    "ner.events.assembly.MAX_COUNTS": lambda call: (
        annotate(call, " ".join(f"Cholera has killed {n} people in Peru." for n in range(2, 9))).events[0].counts
    ),
    "signals.reports.MAX_EVENTS": many_events,
    "signals.describe._MAX_LISTED": lambda call: from_many_sources(call, "SearchSignals").hits[0].signal.sources,
    "signals.describe._MAX_LISTED places": lambda call: from_many_sources(call, "SearchSignals").hits[0].signal.places,
    "signals.search.summary.MAX_VALUES points": lambda call: (
        from_many_sources(call, "SearchDocuments", summary={"map_points": 9}).summary.map_points
    ),
    "signals.search.summary.MAX_VALUES": lambda call: (
        from_many_sources(call, "SearchDocuments", summary={"facets": ["source"]}).summary.facets[0].values
    ),
    "signals.search.histogram.MAX_BARS": lambda call: (
        stored(call, [report(0), report(5)]) and call("SearchDocuments", summary={"histogram": "day"}).summary.histogram
    ),
    "signals.reporting.daily._MAX_ENTRIES": lambda call: (
        many_signals(call, "GetDailyReport", day=report(0).document.published).sections[0].entries
    ),
    "relevance.labelling.servicer._MAX_NEXT": lambda call: (
        task(call, 9) and call("NextLabellingItems", task="a", count=9).items
    ),
    "relevance.screening.servicer._MAX_NEXT": lambda call: (
        project(call, texts(9)) and call("NextScreeningRecords", project="a", count=9).records
    ),
}


@cache
def supervisor(folder):
    """For the services that a case's own service calls."""
    return Supervisor({"TOCSIN_DATA": str(folder), "TOCSIN_LOG_LEVEL": "error"})


def close_supervisor(folder):
    supervisor(folder).close()


def run(scene, lowered, folder):
    """Play a scene on an empty data folder, with a function that calls a method by its name."""

    @cache
    def servicers(name):
        def start(job, requests):
            operation = runtime.ledger.create(name, job, "tester")
            runtime.ledger.stage(operation, requests)
            return pkgutil.resolve_name(load_service(name).jobs[job])(Job(operation, runtime))

        runtime.operations = SimpleNamespace(start=start)
        return load_service(name).build(runtime)

    def call(name, /, *earlier, **fields):
        (method,) = (method for method in methods().values() if method.name == name)
        requests = [method.request_type(**one) for one in (*earlier, fields)]
        function = getattr(servicers(method.served_by)[method.service], name)
        answer = function(iter(requests) if method.streams_requests else requests[0], Call())
        return list(answer) if method.streams_responses else answer

    others = supervisor(folder)
    addresses = tuple(f"{name}={others.locate(name)}" for name in ("ner", "signals"))
    settings = Settings(data=tempfile.mkdtemp(dir=folder), addresses=addresses, token=others.token, background=False)
    with closing(Runtime("test", settings)) as runtime, ExitStack() as patches:
        for constant, value in lowered.items():
            patches.enter_context(patch(f"tocsin_{constant}", value))
        return scene(call)


def refusal_of(case, folder):
    """The error that a case meets or, as a batch has one for each item, that of its last answer's first item."""
    try:
        *_, answer = run(REFUSED[case], {case.split()[0]: 3}, folder)
    except TocsinError as error:
        return error.code, error.message
    error = from_status(answer.results[0])
    return error.code, error.message


def length_of(case, folder):
    return len(run(CUT[case], {case.split()[0]: 3}, folder))


def tagging_errors(folder):
    return [str(run(lambda call, given=given: tags(call, given), {}, folder)) for given in (words(1001), ["a" * 513])]


def completions(folder):
    def scene(call):
        stored(
            call, [report(0, country=at, id=at + w, place=f"Town {w}") for at in ("KE", "UG", "US") for w in words(40)]
        )
        prefixes = ("town" + " " * spaces + "x" for spaces in (195, 196))
        return [len(call("CompleteName", prefix=prefix, limit=1000).completions) for prefix in prefixes]

    return run(scene, {}, folder)


def annotation_refused(folder):
    """Reading its text to the end would take longer than the process may."""
    lowered = {"common.rpc.contract.MAX_MESSAGE_BYTES": 2**20}
    with pytest.raises(TocsinError) as refusal:
        run(lambda call: annotate(call, "Cholera killed 4 in Peru. " * 1000, 1000), lowered, folder)
    return refusal.value.message


@pytest.fixture(scope="module")
def folder(capped, tmp_path_factory):
    yield (made := tmp_path_factory.mktemp("totals"))
    capped(close_supervisor, made)


@pytest.mark.parametrize("case", REFUSED)
def test_a_total_past_its_limit_is_refused(capped, folder, case):
    code, message = capped(refusal_of, case, folder)
    assert code in ("INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION")
    assert re.search(
        r"\b0 GB" if case.endswith(("FILE_BYTES", "INPUT_BYTES", "GAZETTEER_BYTES")) else r"\b3\b", message
    )


@pytest.mark.parametrize("case", CUT)
def test_a_list_is_cut_at_its_limit(capped, folder, case):
    assert capped(length_of, case, folder) == 3


def test_too_many_tags_and_too_long_a_tag_are_refused(capped, folder):
    assert all("1,000 tags, of 1 to 512" in answer for answer in capped(tagging_errors, folder))


def test_a_name_has_a_hundred_completions_from_its_first_characters(capped, folder):
    assert capped(completions, folder) == [0, 100]


def test_annotating_stops_once_the_answer_is_too_large_to_send(capped, folder):
    assert "answer would be over 1 MB" in capped(annotation_refused, folder)
