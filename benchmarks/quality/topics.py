"""The topics service beside the papers' methods and the peers."""

import time

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from benchmarks import data
from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import held_out, thinned
from benchmarks.figures import report
from benchmarks.installations import embedded
from benchmarks.measuring import run_command, scratch
from tests.support.topics import tag_site
from tocsin import Client
from tocsin_topics.clustering import measures
from tocsin_topics.tagging import tagger
from tocsin_topics.tagging.pages import Page, page_measures
from tocsin_topics.topic_models import training

PLANTED = (
    "Twelve villagers in Bolivia hospitalised with fever and bleeding",
    "Bolivia: three die after high fever, vomiting and bleeding gums",
    "More patients with vomiting and fever reach Cochabamba clinics",
    "Mystery illness with fever and bleeding sickens 30 in Bolivia",
    "Doctors in Bolivia treat 45 people for bleeding and vomiting",
    "Nurse dies of fever and bleeding in Cochabamba",
    "Bolivia reports 60 sick with fever, vomiting; cause unknown",
)


def only(rows, *fields):
    return [{field: row[field] for field in fields if row.get(field)} for row in rows]


def pages_and_tags(rows):
    return [Page(row.get("title", ""), row["text"]) for row in rows], [row["tags"] for row in rows]


@benchmark
def event_clusters():
    rows = [row for row in thinned(data.rows("who-don/reports")) if row["cluster"]]
    truth = [row["cluster"] for row in rows]
    with embedded() as client:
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


@benchmark
def emerging_planted():
    """An invented outbreak with no name, among five months of real headlines."""
    planted = [
        {"id": f"planted-{number}", "published": f"2010-06-{24 + number}", "text": text}
        for number, text in enumerate(PLANTED)
    ]
    real = [
        row for row in thinned(data.rows("headline-stream/headlines-2010")) if "2010-02" < row["published"] < "2010-07"
    ]
    with embedded() as client:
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


def compare_taggers(*methods):
    wire = [row | {"tags": row["labels"]} for row in thinned(data.rows("reuters-tree/train"))]
    for name, rows in (("Biology questions", thinned(data.rows("tagged-pages/*"))), ("Reuters stories", wire)):
        train, test = held_out(rows)
        peer = linear_peer(train, test)
        report(f"{name}, linear SVM: f1", 100 * peer, "%")
        for method in methods:
            f1 = tagger.train(*pages_and_tags(train), method=method).tagger.measure(*pages_and_tags(test))["f1"]
            report(
                f"{name}, {method}: f1", 100 * f1, "%", at_least=round(100 * peer, 1) if method == "stacked" else None
            )


@benchmark
def topic_models():
    rows = thinned(data.rows("who-don/reports"))
    for method in training.METHODS:
        started = time.process_time()
        model = training.train((training.Text(row["text"]) for row in rows), method=method, topics=20)
        report(f"WHO reports, 20 topics by {method}: training", time.process_time() - started, "CPU s")
        report(f"WHO reports, 20 topics by {method}: coherence", model.coherences.mean(), "NPMI")


@benchmark
def corpus_tagger():
    with tag_site(thinned(data.rows("tagged-pages/*"))) as site, scratch() as folder:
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


@benchmark
def taggers():
    compare_taggers("stacked", "vectors-constant", "vectors-per-tag")


@long_benchmark
def tagger_embeddings():
    compare_taggers("stacked-embeddings")
