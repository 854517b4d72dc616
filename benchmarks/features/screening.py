"""Literature screening, and the routers that send abstracts to experts."""

from functools import cache
from itertools import chain, islice

from benchmarks import data
from benchmarks.driver import Job, feature, fields
from benchmarks.installations import Workshop

SERVICES = ("relevance",)
_TRAINING = {"least": 50, "repeatable": False, "slow": True}


def _abstracts(size: int) -> list[data.Row]:
    """Of each domain in turn, so that even a few hold enough of each."""
    rows = data.rows("abstract-domains/abstracts")
    domains = sorted({row["domain"] for row in rows})
    samples = (data.sample([row for row in rows if row["domain"] == domain], size, "domain") for domain in domains)
    return list(islice(chain.from_iterable(zip(*samples, strict=True)), size))


def _citations(size: int) -> list[data.Row]:
    return data.sample(data.rows("screening/*"), size, "included")


@feature(400, "abstracts", least=20, repeatable=False, slow=True)
def train_router(shop: Workshop, size: int) -> Job:
    name, rows = shop.name(), _abstracts(size)
    pairs, examples = data.pairs(rows), data.examples(rows, "domains")
    return Job(
        ["train", "router", name, shop.file(rows), "--label", "label"],
        lambda client: client.train_router(name, pairs),
        lambda wire: wire.operate("TrainRouter", {"name": name}, examples=examples),
        fields("method", "examples", "scores"),
    )


@cache
def _router(shop: Workshop) -> str:
    name = shop.name()
    shop.shared.client.train_router(name, data.pairs(_abstracts(50)))
    return name


@feature(100, "abstracts", repeatable=False)
def route(shop: Workshop, size: int) -> Job:
    """It is not repeated, since the embeddings would then come from the cache."""
    model, documents = _router(shop), data.documents(_citations(size))
    return Job(
        ["route", shop.file(documents), "--model", model],
        lambda client: client.route(documents, model=model),
        lambda wire: wire.each("RouteDocuments", "documents", documents, model=model),
        lambda results: [[one["label"] for one in result["labels"] if one.get("assigned")] for result in results],
    )


@feature(100, "corrections", repeatable=False, slow=True)
def router_teach(shop: Workshop, size: int) -> Job:
    name, rows = _router(shop), _abstracts(50 + size)[50:]
    pairs, examples = data.pairs(rows), data.examples(rows, "domains")
    return Job(
        ["router", "teach", name, shop.file(rows), "--label", "label"],
        lambda client: client.teach_router(name, pairs),
        lambda wire: wire.call("TeachRouter", name=name, examples=examples),
        fields("examples", "scores"),
        shop.fresh("relevance", copy_of=shop.shared),
    )


@feature(5000, "citations", repeatable=False, slow=True)
def screening_create(shop: Workshop, size: int) -> Job:
    name, documents = shop.name(), data.documents(_citations(size))
    citations = [{"document": document} for document in documents]
    return Job(
        ["screening", "create", name, shop.file(documents)],
        lambda client: client.create_screening_project(name, documents),
        lambda wire: wire.operate("CreateScreeningProject", {"project": {"name": name}}, citations=citations),
        lambda results: fields("records", "duplicates")([results[0]["progress"]]),
    )


@cache
def _project(shop: Workshop, size: int) -> str:
    """With its first record included."""
    name = shop.name()
    shop.shared.client.create_screening_project(name, data.documents(_citations(size)))
    shop.shared.client.decide_records(name, {1: True})
    return name


@feature(5000, "citations", least=50, kept_in_memory=True)
def screening_next(shop: Workshop, size: int) -> Job:
    name = _project(shop, size)
    return Job(
        ["screening", "next", name],
        lambda client: client.next_records(name).records,
        lambda wire: wire.field(wire.call("NextScreeningRecords", project=name), "records"),
        len,
    )


@feature(5000, "citations", least=50)
def screening_export(shop: Workshop, size: int) -> Job:
    name, path = _project(shop, size), shop.path(".ris")
    return Job(
        ["screening", "export", name, path],
        lambda client: client.export_screening(name, path),
        lambda wire: wire.save(wire.stream("ExportScreeningProject", project=name, format="ris"), path),
        lambda _: path.read_bytes(),
    )


@feature(1000, "citations", **_TRAINING, max_growth=100)
def simulate_screening(shop: Workshop, size: int) -> Job:
    """Every record that is read trains the ranking again, and ranks all the others."""
    rows = data.sample(data.rows("screening/animal-depression"), size, "included")
    known = [next(row["id"] for row in rows if row["label"] == included) for included in (True, False)]
    pairs, examples = data.pairs(rows), data.examples(rows)
    return Job(
        ["simulate", "screening", shop.file(rows), "--label", "label", "--known", ",".join(known)],
        lambda client: client.simulate_screening(pairs, known=known).steps,
        lambda wire: wire.field(wire.operate("SimulateScreening", {"known": known}, examples=examples), "steps"),
    )
