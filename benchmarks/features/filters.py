"""Filters: using, scoring, training and retraining them, and labelling for them."""

from functools import cache
from itertools import cycle
from typing import Any

from benchmarks import data
from benchmarks.driver import COMMAND, Job, Measured, feature, fields
from benchmarks.figures import report
from benchmarks.installations import Installation, Workshop
from tocsin.client.relevance import as_yes_no_examples

SERVICES = ("relevance", "ner")
_TRAINING = {"least": 50, "repeatable": False, "slow": True}
_SUMMARY = fields("method", "examples", "scores")


@feature(5000, "headlines")
def classify(shop: Workshop, size: int) -> Job:
    documents = data.headlines(size)
    return Job(
        ["classify", shop.file(documents)],
        lambda client: client.classify(documents),
        lambda wire: wire.each("Classify", "documents", documents),
    )


@feature(2000, "sentences")
def evaluate(shop: Workshop, size: int) -> Job:
    """The client does the scoring, so there is no method for it."""
    rows = data.sample(data.rows("news-sentences/sentences"), size, "relevant")
    return Job(
        ["evaluate", shop.file(rows), "--model", "news", "--label", "label"],
        lambda client: client.evaluate("news", as_yes_no_examples(data.pairs(rows))),
        None,
        fields("examples", "precision", "recall", "f1"),
    )


def _training(shop: Workshop, rows: list[data.Row], *arguments: str, **options: Any) -> Job:
    name, pairs, examples = shop.name(), data.pairs(rows), data.examples(rows)
    return Job(
        ["train", "filter", name, shop.file(rows), "--label", "label", *arguments],
        lambda client: client.train_filter(name, pairs, **options),
        lambda wire: wire.operate("TrainFilter", {"name": name, "options": options}, examples=examples),
        _SUMMARY,
    )


@feature(1000, "posts", **_TRAINING)
def train_filter(shop: Workshop, size: int) -> Job:
    return _training(shop, data.posts(size))


@feature(2000, "sentences", **_TRAINING, max_growth=100)
def train_filter_tree_kernel(shop: Workshop, size: int) -> Job:
    """A kernel compares every pair of sentences."""
    usable = [row | {"named": bool(row["spans"])} for row in data.rows("band/train") if 40 <= len(row["text"]) <= 400]
    arguments = ("--method", "tree-kernel", "--features", "pos,dep,vec")
    rows = data.sample(usable, size, "named")
    return _training(shop, rows, *arguments, method="tree-kernel", features=["pos", "dep", "vec"])


@train_filter_tree_kernel.targets
def _(measured: Measured) -> None:
    taken = measured.usages[2][COMMAND].seconds
    report(f"train tree kernels on {measured.sizes[2]:,} sentences, with parsing: command", taken, "s", at_most=30)


@feature(1000, "reports", **_TRAINING)
def train_filter_xlabel(shop: Workshop, size: int) -> Job:
    name, reports = shop.name(), data.sample(data.rows("who-don/reports"), size)
    first = {"name": name, "options": {"method": "xlabel-recall"}}
    return Job(
        ["train", "filter", name, "--method", "xlabel-recall", "--reports", shop.file(reports)],
        lambda client: client.train_filter(name, reports=reports, **first["options"]),
        lambda wire: wire.operate("TrainFilter", first, reports=reports),
        _SUMMARY,
    )


@cache
def _triaged(shop: Workshop, size: int) -> Installation:
    """An archive of so many outbreak sentences, whose signals were verified or dismissed in turn."""
    at, reports = shop.installation(), [row for row in data.rows("news-sentences/sentences") if row["relevant"]]
    at.client.ingest({"published": "2019-01-01"} | row for row in data.sample(reports, size))
    verdicts = cycle([("verified", ""), ("dismissed", "irrelevant")])
    for signal, (status, reason) in zip(list(at.client.signals()), verdicts, strict=False):
        at.client.triage(signal.id, status, reason=reason)
    return at


@feature(2000, "stories", least=100, repeatable=False, slow=True)
def retrain(shop: Workshop, size: int) -> Job:
    at = _triaged(shop, size)
    shop.passing.callback(at.client.activate_model, "news@0")
    return Job(
        ["retrain"],
        lambda client: client.retrain_filter(),
        lambda wire: wire.operate("RetrainFilter", {"name": "news"}),
        fields("set_aside", "f1", "previous_f1"),
        at,
    )


@feature(1000, "posts", **_TRAINING)
def labelling_create(shop: Workshop, size: int) -> Job:
    name, documents = shop.name(), data.documents(data.posts(size))
    items = [{"document": document} for document in documents]
    return Job(
        ["labelling", "create", name, shop.file(documents)],
        lambda client: client.create_labelling_task(name, documents),
        lambda wire: wire.operate("CreateLabellingTask", {"task": {"name": name}}, items=items),
        fields("progress"),
    )


@cache
def _task(shop: Workshop, size: int) -> tuple[str, bool]:
    """A task with a tenth of its labels known, and the label of its last item."""
    name, pool = shop.name(), data.pairs(data.posts(size))
    items = [(document, label if number <= size // 10 else None) for number, (document, label) in enumerate(pool)]
    shop.shared.client.create_labelling_task(name, items, embeddings=False)
    return name, pool[-1][1]


@feature(10_000, "posts", least=50, kept_in_memory=True)
def labelling_next(shop: Workshop, size: int) -> Job:
    name, _ = _task(shop, size)
    return Job(
        ["labelling", "next", name],
        lambda client: client.next_items(name, 10),
        lambda wire: wire.field(wire.call("NextLabellingItems", task=name, count=10), "items"),
        len,
    )


@feature(10_000, "posts", least=50)
def labelling_answer(shop: Workshop, size: int) -> Job:
    name, relevant = _task(shop, size)

    return Job(
        ["labelling", "answer", name, f"{size}={relevant}"],
        lambda client: client.answer_items(name, {size: relevant}),
        lambda wire: wire.call("AnswerLabellingItems", task=name, labels=[{"item": size, "relevant": relevant}]),
        lambda results: results[0].get("progress", results[0])["items"],
    )


@feature(1000, "posts", **_TRAINING)
def simulate_labelling(shop: Workshop, size: int) -> Job:
    """Twenty labels are known, and twenty asked for."""
    name, rows = shop.name(), data.posts(size)
    known, pairs, examples = [row["id"] for row in rows[:20]], data.pairs(rows), data.examples(rows)
    return Job(
        [
            "simulate",
            "labelling",
            name,
            shop.file(rows),
            "--label",
            "label",
            "--known",
            ",".join(known),
            "--budget",
            20,
        ],
        lambda client: client.simulate_labelling(name, pairs, known=known, budget=20).steps,
        lambda wire: wire.field(
            wire.operate("SimulateLabelling", {"name": name, "known": known, "budget": 20}, examples=examples), "steps"
        ),
    )
