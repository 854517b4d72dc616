"""The topics service: quality beside the papers' methods and peers, and speed.

`python -m benchmarks.topics [PART...]`, where the parts are the keys of `PARTS`. Default: all but "embeddings".
"""

import gzip
import json
import os
import re
import string
import sys
import time
import zlib
from collections import Counter

import httpx
import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from benchmarks.harness import DATA, finish, milliseconds, report, run_command, scratch, stack
from tests.support.commands import write_jsonl
from tests.support.topics import tag_site
from tocsin import Client
from tocsin_common.text import STOP_WORDS
from tocsin_topics.clustering import measures
from tocsin_topics.tagging import tagger
from tocsin_topics.tagging.pages import Page, page_measures
from tocsin_topics.themes import training

PLANTED = (
    "Twelve villagers in Bolivia hospitalised with fever and bleeding",
    "Bolivia: three die after high fever, vomiting and bleeding gums",
    "More patients with vomiting and fever reach Cochabamba clinics",
    "Mystery illness with fever and bleeding sickens 30 in Bolivia",
    "Doctors in Bolivia treat 45 people for bleeding and vomiting",
    "Nurse dies of fever and bleeding in Cochabamba",
    "Bolivia reports 60 sick with fever, vomiting; cause unknown",
)


def read(pattern):
    rows = []
    for path in sorted(DATA.glob(pattern)):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    return rows


def only(rows, *fields):
    return [{field: row[field] for field in fields if row.get(field)} for row in rows]


def pages_and_tags(rows):
    return [Page(row.get("title", ""), row["text"]) for row in rows], [row["tags"] for row in rows]


def held_out(rows):
    """Training rows, and a fixed quarter for testing."""
    tested = [zlib.crc32(row["id"].encode()) % 4 == 0 for row in rows]
    return [[row for row, test in zip(rows, tested, strict=True) if test == side] for side in (False, True)]


def clusters():
    rows = [row for row in read("who-don/reports*") if row["cluster"]]
    truth = [row["cluster"] for row in rows]
    with scratch() as folder, Client(data=folder) as client:
        for method, count in (("events", 0), ("thesis", 0), ("thesis", len(set(truth)))):
            name = client.cluster(only(rows, "id", "text", "published"), method=method, clusters=count).name
            result, title = (
                client.evaluate_clustering(name, truth),
                f"WHO reports, {method}, {count or 'picked'} clusters",
            )
            report(f"{title}: found", result.clusters, "clusters")
            for measure in ("links", "b_cubed"):
                for part in ("precision", "recall", "f1"):
                    floor = 80 if (method, part) == ("events", "f1") else None
                    report(
                        f"{title}: {measure} {part}", 100 * getattr(getattr(result, measure), part), "%", at_least=floor
                    )
    vectors = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2).fit_transform(
        row["text"] for row in rows
    )
    found = KMeans(len(set(truth)), random_state=0).fit_predict(vectors).tolist()
    for measure in (measures.links, measures.b_cubed):
        report(f"WHO reports, k-means told the number: {measure.__name__} f1", 100 * measure(truth, found).f1, "%")


def emerging():
    """An invented outbreak with no name, among five months of real headlines."""
    planted = [
        {"id": f"planted-{number}", "published": f"2010-06-{24 + number}", "text": text}
        for number, text in enumerate(PLANTED)
    ]
    real = [row for row in read("headline-stream/headlines-2010*") if "2010-02" < row["published"] < "2010-07"]
    with scratch() as folder, Client(data=folder) as client:
        client.ingest(only(real, "id", "text", "published") + planted)
        others = 0
        for day in ("2010-03-31", "2010-04-30", "2010-05-31", "2010-06-30"):
            client.find_emerging_clusters(day)
            sizes = [
                sum(member.id.startswith("planted") for member in client.cluster_members("emerging", cluster.id))
                for cluster in client.emerging_clusters()
            ]
            others += sizes.count(0)
    report(f"Planted headlines, of {len(planted)}, in one emerging cluster", max(sizes, default=0), "", at_least=4)
    report("Other emerging clusters, in four looks", others, "")


def linear_peer(train, test):
    """The F1 of one-against-the-rest SVMs on tf-idf, at the threshold that suits the test pages best."""
    vectoriser = TfidfVectorizer(sublinear_tf=True, stop_words="english", ngram_range=(1, 2), min_df=2)
    texts = [[f"{page.title} {page.title} {page.text}" for page in pages_and_tags(rows)[0]] for rows in (train, test)]
    labels = MultiLabelBinarizer().fit(row["tags"] for row in train)
    model = OneVsRestClassifier(LinearSVC(C=0.5)).fit(
        vectoriser.fit_transform(texts[0]), labels.transform(row["tags"] for row in train)
    )
    scores = model.decision_function(vectoriser.transform(texts[1]))
    true = np.array([np.isin(labels.classes_, row["tags"]) for row in test])
    sizes = np.array([len(row["tags"]) for row in test])
    choices = ((scores >= cut) | (scores == scores.max(axis=1, keepdims=True)) for cut in np.linspace(-1, 0, 21))
    return max(page_measures((chosen & true).sum(axis=1), chosen.sum(axis=1), sizes)["f1"] for chosen in choices)


def tags(methods=("stacked", "vectors-constant", "vectors-per-tag")):
    wire = [row | {"tags": row["labels"]} for row in read("reuters-tree/train*")]
    for name, rows in (("Biology questions", read("tagged-pages/*.gz")), ("Reuters stories", wire)):
        train, test = held_out(rows)
        peer = linear_peer(train, test)
        report(f"{name}, linear SVM: f1", 100 * peer, "%")
        for method in methods:
            f1 = tagger.train(*pages_and_tags(train), method=method).tagger.measure(*pages_and_tags(test))["f1"]
            report(
                f"{name}, {method}: f1", 100 * f1, "%", at_least=round(100 * peer, 1) if method == "stacked" else None
            )


def topic_models():
    rows = read("who-don/reports*")
    for method in training.METHODS:
        started = time.process_time()
        model = training.train((training.Text(row["text"]) for row in rows), method=method, topics=20)
        report(f"WHO reports, 20 topics by {method}: training", time.process_time() - started, "CPU s")
        report(f"WHO reports, 20 topics by {method}: coherence", model.coherences.mean(), "NPMI")


def corpus():
    os.environ["TOCSIN_INTERNAL_HOSTS"] = "127.0.0.1"
    with tag_site(read("tagged-pages/*.gz")) as site, scratch() as folder:
        feed = site.url("/feed?tag={tag}")
        usage = run_command(
            "corpus", "build", "biology", "--feed", feed, "--seeds", "genetics,botany,neuroscience", data=folder
        )
        with Client(data=folder) as client:
            built, model = client.corpus("biology"), client.model("biology")
    report("Three seeds to a scored tagger", usage.seconds, "s")
    report("  pages", built.pages, "", at_least=1900)
    report("  tags", built.tags, "")
    report("  f1 on the test pages", 100 * model.scores["test_f1"], "%")


def cluster_speed():
    with scratch() as folder:
        headlines = only(read("headline-stream/headlines-20[01][09]*")[:30_000], "id", "text", "published")
        usage = run_command("clusters", write_jsonl(folder / "headlines.jsonl", headlines), "--json")
        small = run_command("clusters", write_jsonl(folder / "few.jsonl", headlines[:20]), "--json")
    report("tocsin clusters, 30,000 headlines", usage.seconds, "s", at_most=60)
    report("  CPU", usage.cpu_seconds, "s")
    report("  memory", usage.peak_megabytes, "MB")
    report("tocsin clusters, 20 headlines", small.seconds, "s")


def many_pages():
    """19,000 pages with 1,000 tags: the questions three times over, each time with their words in another cipher."""

    def cipher(text, shift):
        letters = string.ascii_lowercase
        table = str.maketrans(letters, letters[shift:] + letters[:shift])
        return re.sub(
            "[a-z]+", lambda word: word[0] if word[0] in STOP_WORDS else word[0].translate(table), text.lower()
        )

    rows = [
        {"id": f"{shift}-{row['id']}", "tags": [cipher(tag, shift) for tag in row["tags"]]}
        | {field: cipher(row[field], shift) for field in ("title", "text")}
        for row in read("tagged-pages/*.gz")
        for shift in range(3)
    ]
    common = dict(Counter(tag for row in rows for tag in row["tags"]).most_common(1000))
    return [row | {"tags": kept} for row in rows if (kept := [tag for tag in row["tags"] if tag in common])][:19_000]


def tagger_speed():
    rows = many_pages()
    documents = only(rows, "id", "title", "text")
    with scratch() as folder:
        pages = write_jsonl(folder / "pages.jsonl", rows)
        usage = run_command("train", "tagger", "pages", pages, "--label", "tags", data=folder / "data")
        report("tocsin train tagger, 19,000 pages and 1,000 tags", usage.seconds, "s", at_most=60)
        report("  CPU", usage.cpu_seconds, "s")
        report("  memory", usage.peak_megabytes, "MB")
        usage = run_command("tag", pages, "--model", "pages", "--json", data=folder / "data")
        report("tocsin tag, start-up included", len(rows) / usage.seconds, "pages/s", at_least=2000)
        report("  CPU", len(rows) / usage.cpu_seconds, "pages/CPU s")
        with stack(folder / "data") as running, Client(running.gateway) as client, httpx.Client(timeout=60) as http:
            report(
                "One page, by gRPC", milliseconds(lambda: list(client.tag(documents[0], model="pages")), 50)[0], "ms"
            )
            started = time.perf_counter()
            tagged = sum(1 for _ in client.tag(documents, model="pages"))
            report(
                "Tagging from Python, through the gateway",
                tagged / (time.perf_counter() - started),
                "pages/s",
                at_least=2000,
            )
            url, body = (
                f"{running.console}/tocsin.v1.TaggingService/Tag",
                {"model": "pages", "documents": documents[:1000]},
            )
            report(
                "Tagging by HTTP",
                1e6 / milliseconds(lambda: http.post(url, json=body).raise_for_status(), 5)[0],
                "pages/s",
            )


PARTS = {
    "clusters": clusters,
    "emerging": emerging,
    "tags": tags,
    "embeddings": lambda: tags(["stacked-embeddings"]),
    "topic-models": topic_models,
    "corpus": corpus,
    "cluster-speed": cluster_speed,
    "tagger-speed": tagger_speed,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or [name for name in PARTS if name != "embeddings"]:
        PARTS[part]()
    finish()
