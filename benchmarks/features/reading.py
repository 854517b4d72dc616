"""What reads text and stores none: files, entities, syntax, activities and users' terms."""

import random
from string import ascii_lowercase

from benchmarks import data
from benchmarks.driver import COMMAND, GRPC, Job, Measured, feature, fields
from benchmarks.figures import report
from benchmarks.installations import Workshop
from benchmarks.peers import spacy_seconds
from tocsin.readers import read_documents
from tocsin.v1.terms_pb2 import Term

SERVICES = ("ner", "ingest")


@feature(50_000, "headlines")
def preview(shop: Workshop, size: int) -> Job:
    path = shop.file(data.headlines(size))
    return Job(
        ["preview", path],
        lambda client: (document for document, _ in read_documents(path)),
        lambda wire: [
            wire.field(row, "document")
            for part in wire.stream("ReadFile", name=path.name, content=path.read_bytes())
            for row in wire.field(part, "rows")
        ],
        fields("id", "text", "published"),
    )


@feature(300, "articles")
def annotate(shop: Workshop, size: int) -> Job:
    documents = data.articles(size)
    return Job(
        ["annotate", shop.file(documents)],
        lambda client: client.annotate_all(documents),
        lambda wire: wire.each("Annotate", "documents", documents),
        lambda results: [result.get("annotation", result) for result in results],
    )


@annotate.targets
def _(measured: Measured) -> None:
    one, _, largest = measured.usages
    report("annotate one sentence: command", one[COMMAND].seconds, "s", at_most=2)
    report("annotate one sentence: gRPC", 1000 * one[GRPC].seconds, "ms", at_most=5)
    peer = spacy_seconds([row["text"] for row in data.articles(measured.sizes[2])], one_in=20)
    report(
        "annotate articles by gRPC, against spaCy's CPU time", peer / largest[GRPC].cpu_seconds, "times", at_least=15
    )


@feature(2000, "phrases")
def resolve_names(shop: Workshop, size: int) -> Job:
    phrases = [row["text"] for row in data.headlines(size)]
    return Job(
        None,
        None,  # the client asks for one phrase at a time
        lambda wire: wire.each("ResolveNames", "phrases", phrases),
    )


@feature(200, "sentences")
def parse(shop: Workshop, size: int) -> Job:
    texts = [row["text"] for row in data.sample(data.rows("band/dev"), size)]
    return Job(None, lambda client: client.parse(texts), lambda wire: wire.each("Parse", "texts", texts))


@feature(1500, "sentences", least=75, repeatable=False, slow=True)
def activities(shop: Workshop, size: int) -> Job:
    """Every sentence names an occupation, so all are parsed."""
    documents = data.sample(data.rows("occupations/sentences"), size)
    return Job(
        ["activities", shop.file(documents), "--source", "subject"],
        lambda client: client.activities(documents, source="subject", limit=20).occupations,
        lambda wire: wire.field(
            wire.operate(
                "AcquireActivities",
                {"options": {"sources": ["ACTIVITY_SOURCE_SUBJECT"], "limit": 20}},
                documents=[{"document": one} for one in documents],
            ),
            "occupations",
        ),
    )


@activities.targets
def _(measured: Measured) -> None:
    _, small, large = (usages[COMMAND].megabytes for usages in measured.usages)
    report("activities: memory with ten times the text", large / small, "times", at_most=1.2)


def _invented_names(size: int) -> list[str]:
    chance = random.Random(0)
    return ["".join(chance.choices(ascii_lowercase, k=10)).title() for _ in range(size)]


@feature(5000, "terms", repeatable=False)
def terms_add(shop: Workshop, size: int) -> Job:
    names = [f"{name} fever" for name in _invented_names(size)]
    terms = [{"name": name, "condition": {}} for name in names]
    return Job(
        ["terms", "add", shop.file({"name": name} for name in names)],
        lambda client: client.add_terms(Term(**term) for term in terms),
        lambda wire: wire.each("AddTerms", "terms", terms),
        lambda results: [result.get("term", result)["id"] for result in results],
        shop.fresh("ner"),
    )


@feature(50_000, "places", repeatable=False, slow=True)
def terms_add_geonames(shop: Workshop, size: int) -> Job:
    lines = (
        f"{90_000_000 + number}\t{name}\t{name}\t\t2.5\t22.5\tP\tPPL\tCD\t\t02\t\t\t\t900\t\t400\t\t2020-01-01\n"
        for number, name in enumerate(_invented_names(size))
    )
    path = shop.file("".join(lines).encode(), ".txt")
    return Job(
        ["terms", "add-geonames", path, "--name", "places"],
        lambda client: client.add_gazetteer(path, name="places"),
        lambda wire: wire.operate("AddGazetteer", {"name": "places", "content": path.read_bytes()}),
        fields("gazetteer"),
        shop.fresh("ner"),
    )
