"""Event clusters, topic models, taggers and corpora."""

import re
from collections import Counter
from functools import cache
from string import ascii_lowercase
from typing import Any

from benchmarks import data
from benchmarks.driver import COMMAND, PYTHON, Job, Measured, feature, fields
from benchmarks.figures import report
from benchmarks.installations import Installation, Workshop
from benchmarks.wires import Wire
from tests.support.topics import tag_site
from tocsin_common.text import STOP_WORDS

SERVICES = ("topics", "ner")
_TRAINING = {"least": 50, "repeatable": False, "slow": True}
_PAGES, _TAGS = 19_000, 1000


@feature(30_000, "headlines", **_TRAINING)
def clusters(shop: Workshop, size: int) -> Job:
    name, documents = shop.name(), data.headlines(size)

    def calls(wire: Wire) -> Any:
        wire.operate("ClusterDocuments", {"name": name}, documents=documents)
        return wire.pages("ListClusterMembers", "members", clustering=name)

    return Job(
        ["clusters", shop.file(documents), "--save", name],
        lambda client: client.cluster_members(client.cluster(documents, name=name).name),
        calls,
        fields("id", "cluster"),
    )


@clusters.targets
def _(measured: Measured) -> None:
    report(f"cluster {measured.sizes[2]:,} headlines: command", measured.usages[2][COMMAND].seconds, "s", at_most=60)


@cache
def _clustering(shop: Workshop) -> str:
    name = shop.name()
    shop.shared.client.cluster(data.headlines(data.scaled(3000, 50)), name=name)
    return name


@feature(2000, "headlines")
def clusterings_assign(shop: Workshop, size: int) -> Job:
    name, documents = _clustering(shop), data.headlines(size)
    return Job(
        ["clusterings", "assign", name, shop.file(documents)],
        lambda client: client.assign_clusters(documents, clustering=name),
        lambda wire: wire.each("AssignClusters", "documents", documents, clustering=name),
    )


def _stories(size: int) -> list[data.Row]:
    return data.sample(data.rows("reuters-tree/train"), size)


@feature(1000, "stories", **_TRAINING)
def train_topics(shop: Workshop, size: int) -> Job:
    name, documents = shop.name(), _stories(size)
    examples = [{"document": document} for document in documents]
    return Job(
        ["train", "topics", name, shop.file(documents)],
        lambda client: client.train_topic_model(name, documents),
        lambda wire: wire.operate("TrainTopicModel", {"name": name}, examples=examples),
        fields("method", "examples", "scores"),
    )


@cache
def _topic_model(shop: Workshop) -> str:
    name = shop.name()
    shop.shared.client.train_topic_model(name, _stories(data.scaled(200, 50)))
    return name


@feature(1000, "stories")
def topics_infer(shop: Workshop, size: int) -> Job:
    model, documents = _topic_model(shop), _stories(size)
    return Job(
        ["topics", "infer", model, shop.file(documents)],
        lambda client: client.infer_topics(documents, model=model),
        lambda wire: wire.each("InferTopics", "documents", documents, model=model),
    )


@feature(1000, "stories")
def topics_similar(shop: Workshop, size: int) -> Job:
    model, documents = _topic_model(shop), _stories(size)
    return Job(
        ["topics", "similar", model, shop.file(documents), "--limit", 5],
        lambda client: client.similar_documents(documents, model=model, limit=5),
        lambda wire: wire.each("FindSimilarDocuments", "documents", documents, model=model, limit=5),
    )


@cache
def _all_pages() -> list[data.Row]:
    """Pages with 1,000 tags in all: the questions three times over, each time with their words in another cipher."""

    def ciphered(text: str, shift: int) -> str:
        table = str.maketrans(ascii_lowercase, ascii_lowercase[shift:] + ascii_lowercase[:shift])
        return re.sub(
            "[a-z]+", lambda word: word[0] if word[0] in STOP_WORDS else word[0].translate(table), text.lower()
        )

    rows = [
        {"id": f"{shift}-{row['id']}", "tags": [ciphered(tag, shift) for tag in row["tags"]]}
        | {field: ciphered(row[field], shift) for field in ("title", "text")}
        for row in data.rows("tagged-pages/*")
        for shift in range(3)
    ]
    common = dict(Counter(tag for row in rows for tag in row["tags"]).most_common(_TAGS))
    return [row | {"tags": kept} for row in rows if (kept := [tag for tag in row["tags"] if tag in common])]


def _pages(size: int) -> list[data.Row]:
    return data.sample(_all_pages(), size, "tags")


@feature(_PAGES, "pages", **_TRAINING)
def train_tagger(shop: Workshop, size: int) -> Job:
    name, rows = f"tagger-{size}", _pages(size)
    pairs, examples = data.pairs(rows), data.examples(rows)
    return Job(
        ["train", "tagger", name, shop.file(rows), "--label", "label"],
        lambda client: client.train_tagger(name, pairs).model,
        lambda wire: wire.field(wire.operate("TrainTagger", {"name": name}, examples=examples), "model"),
        fields("method", "examples", "scores"),
    )


@train_tagger.targets
def _(measured: Measured) -> None:
    title = f"train a tagger on {measured.sizes[2]:,} pages with {_TAGS:,} tags: command"
    report(title, measured.usages[2][COMMAND].seconds, "s", at_most=60)


@cache
def _tagger(shop: Workshop) -> str:
    """The largest of `train_tagger`, which is trained now if that has not run."""
    size, client = data.scaled(_PAGES, _TRAINING["least"]), shop.shared.client
    if all(model.name != f"tagger-{size}" for model in client.models()):
        client.train_tagger(f"tagger-{size}", data.pairs(_pages(size)))
    return f"tagger-{size}"


@feature(5000, "pages")
def tag(shop: Workshop, size: int) -> Job:
    model, documents = _tagger(shop), data.documents(_pages(size))
    return Job(
        ["tag", shop.file(documents), "--model", model],
        lambda client: client.tag(documents, model=model),
        lambda wire: wire.each("Tag", "documents", documents, model=model),
    )


@tag.targets
def _(measured: Measured) -> None:
    report("tag: Python", measured.sizes[2] / measured.usages[2][PYTHON].seconds, "pages a second", at_least=2000)


@cache
def _archive(shop: Workshop, size: int) -> Installation:
    at = shop.installation()
    at.client.ingest({"published": "2019-01-01"} | row for row in data.documents(_pages(size)))
    at.client.train_tagger("tagger", data.pairs(_pages(data.scaled(1000, _TRAINING["least"]))))
    return at


@feature(5000, "stored pages", repeatable=False, slow=True)
def tag_stored(shop: Workshop, size: int) -> Job:
    """Each measurement has a copy of the archive, since tags that are already stored would not be written again."""
    at = shop.fresh("topics", "signals", copy_of=_archive(shop, size))
    return Job(
        ["tag", "--stored", "--model", "tagger"],
        lambda client: client.apply_tagger("tagger"),
        lambda wire: wire.operate("ApplyTagger", {"model": "tagger"}),
        fields("documents", "tagged"),
        at,
    )


@feature(400, "pages", least=20, repeatable=False, slow=True)
def corpus_build(shop: Workshop, size: int) -> Job:
    """From the tag feeds of a site in this process."""
    name, seeds = shop.name(), ["genetics", "botany", "neuroscience"]
    feed = shop.passing.enter_context(tag_site(data.rows("tagged-pages/*"))).url("/feed?tag={tag}")
    plan = {"feed_patterns": [feed], "seed_tags": seeds, "max_pages": size}
    return Job(
        ["corpus", "build", name, "--feed", feed, "--seeds", ",".join(seeds), "--max-pages", size, "--no-train"],
        lambda client: client.build_corpus(name, feeds=feed, seeds=seeds, max_pages=size),
        lambda wire: wire.operate("BuildCorpus", {"name": name, "plan": plan}),
        fields("complete"),
    )
