"""The thesis's methods beside the default and a supervised baseline. They need the `all` extra and spaCy's model."""

import itertools
import random
import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.model_selection import cross_val_predict

from benchmarks.catalogue import benchmark
from benchmarks.data import rows, scaled, thinned
from benchmarks.installations import embedded
from benchmarks.peers import tfidf_svm
from tocsin import Client
from tocsin.v1.common_pb2 import Document
from tocsin_relevance.filters.kernel import Kernel, KernelFilter, fit_machine
from tocsin_relevance.filters.sentence_training import train_sentence_filter
from tocsin_relevance.filters.sentences import as_whole
from tocsin_relevance.filters.words import WordFilter, embed_texts
from tocsin_relevance.labelling.options import Options
from tocsin_relevance.labelling.session import Session
from tocsin_relevance.labelling.simulation import simulate
from tocsin_relevance.labelling.votes import Ballots
from tocsin_relevance.measures import figures
from tocsin_relevance.reader import Reader
from tocsin_relevance.reading import Filter, Reading
from tocsin_relevance.recipe import Recipe
from tocsin_relevance.xlabel import weak_labels, xlabel

FEATURES = (("pos",), ("dep",), ("vec",), ("pos", "vec"), ("pos", "dep", "vec"))


def show(name: str, scores: dict[str, float]) -> None:
    print(f"{name:64}" + "".join(f"{key} {scores[key]:.3f}   " for key in ("precision", "recall", "f1")), flush=True)


def tested(trained: Filter, readings: Sequence[Reading], labels: np.ndarray) -> dict[str, float]:
    return figures(labels, np.array([judged.score >= trained.threshold for judged in trained.judge(readings)]))


class News:
    """The 700 test sentences, and a parser that parses no sentence twice."""

    def __init__(self, client: Client) -> None:
        self.client, self._reader, self._parses = client, Reader(client.channel), {}
        self.rows = thinned(rows("news-sentences/sentences"))
        self.labels = np.array([row["relevant"] for row in self.rows])
        self.sentences = self.parse([as_whole(reading) for reading in self.read(self.rows)])

    def read(self, found: list[dict]) -> list[Reading]:
        documents = [Document(**{key: row.get(key) for key in ("title", "text", "published")}) for row in found]
        return [reading for reading, _ in self._reader.read(documents)]

    def parse(self, sentences: Sequence[Reading]) -> list[Reading]:
        fresh = list({one.text: one for one in sentences if one.text not in self._parses}.values())
        self._parses |= {one.text: one.parses for one in self._reader.parse(fresh)}
        return [one._replace(parses=self._parses[one.text]) for one in sentences]


def compare_on_news(news: News) -> None:
    texts = [row["text"] for row in news.rows]
    documents = [{"text": row["text"], "published": row.get("published") or ""} for row in news.rows]
    results = list(news.client.classify(documents))
    show("shipped news filter", figures(news.labels, np.array([result.relevant for result in results])))
    scores = np.array([result.score for result in results])
    for low, high in itertools.pairwise((0, 0.1, 0.3, 0.7, 0.9, 1.01)):
        band = (low <= scores) & (scores < high)
        print(
            f"  {band.sum()} scores from {low}: mean {scores[band].mean():.2f}, relevant {news.labels[band].mean():.2f}"
        )
    print("Supervised, five-fold cross-validation:")
    show("tf-idf SVM (baseline)", figures(news.labels, cross_val_predict(tfidf_svm(), texts, news.labels)))
    for embed in (False, True):
        show(f"words, embeddings {embed}", WordFilter.train(texts, news.labels, embed=embed)[1])
    show("sentences", train_sentence_filter(news.sentences, news.labels)[1])
    for kernel in (*map(Kernel, FEATURES), Kernel(("pos",), subsets=False), Kernel(generalise=True)):
        show(f"{kernel}", KernelFilter.train(kernel, news.sentences, news.labels)[1])


def vary_xlabel(news: News) -> None:
    reports = news.read(thinned(rows("who-don/reports")))
    articles = thinned(rows("padi-web/articles", "geovirus/articles", "band/dev"))
    tests = [row["text"][:40] for row in news.rows]
    targets = news.read([{"text": row["text"]} for row in articles if not any(text in row["text"] for text in tests)])

    def run(name: str, recipe: Recipe, target: Sequence[Reading] = ()) -> None:
        show(name, tested(xlabel(reports, target, recipe, news.parse)[0], news.sentences, news.labels))

    for method in ("xlabel-precision", "xlabel-recall"):
        run(f"{method}, self-training on the reports", Recipe(method=method))
        run(f"{method}, then on the target text", Recipe(method=method), targets)
    print("Weak labels alone, as in tables 3.6 to 3.8:")
    precision = Recipe(method="xlabel-precision", rounds=0)
    for features in FEATURES:
        for size, top in ((1000, 1), (1000, 2), (1000, 3), (1000, 5), (2000, 2)):
            run(
                f"{'+'.join(features)}, {size}, top {top}",
                replace(precision, features=features, weak_labels=size, top_sentences=top),
            )
    drawn = news.parse([one for part in weak_labels(reports, precision) for one in part])
    encoded, coins = Kernel().encode(drawn), np.random.default_rng(0).random(len(drawn)) < 0.5
    weights, bias = fit_machine(Kernel()(encoded, encoded), np.arange(len(drawn)), coins)
    show("random labels", figures(news.labels, Kernel()(Kernel().encode(news.sentences), encoded) @ weights + bias > 0))
    print("Recall boosting by sentence length, as in table 3.9:")
    for top in (1, 2):
        for least, most in ((12, 500), (12, 69), (70, 119), (120, 171), (172, 500)):
            recipe = Recipe(
                method="xlabel-recall", rounds=0, top_sentences=top, min_characters=least, max_characters=most
            )
            run(f"top {top}, {least} to {most} characters", recipe)


@benchmark
def lasal() -> None:
    """20 known labels and 180 asked; the mean of three starts, on a quarter of the posts that is kept apart."""
    choices = [Options(strategy=strategy) for strategy in ("uncertain", "random", "confident")]
    choices += [Options(resolution=method) for method in ("plda-inference", "plda-topics", "global-lda")]
    for name in ("rhmd", "nhmd"):
        posts = thinned(rows(f"{name}/posts"))
        apart = np.array([zlib.crc32(row["id"].encode()) % 4 == 0 for row in posts])
        texts, labels = np.array([row["text"] for row in posts], object), np.array([row["relevant"] for row in posts])
        pool, truth, tests = texts[~apart].tolist(), labels[~apart], list(map(Reading, texts[apart]))
        show(
            f"{name}: tf-idf SVM, all labels",
            figures(labels[apart], tfidf_svm().fit(pool, truth).predict(texts[apart])),
        )
        for embed in (False, True):
            show(
                f"{name}: words, embeddings {embed}, all labels",
                tested(WordFilter.train(pool, truth, embed=embed)[0], tests, labels[apart]),
            )
        for options in choices:
            scores, right = [], []
            for seed in range(scaled(3)):
                draw = random.Random(seed)
                known = [i for side in (True, False) for i in draw.sample(np.flatnonzero(truth == side).tolist(), 10)]
                session = Session(pool, embed_texts(pool), replace(options, seed=seed), Ballots({}))
                steps, snapshots = simulate(session, truth.item, known, budget=scaled(180), batch=4)
                scores.append(tested(snapshots[-1].filter, tests, labels[apart]))
                right += [step.relevant == truth[step.item] for step in steps if not step.asked]
            resolved = f", {len(right) / 3:.0f} resolved, {np.mean(right):.0%} right" if right else ""
            mean = {key: float(np.mean([one[key] for one in scores])) for key in scores[0]}
            show(f"{name}: {options.strategy}, {options.resolution}{resolved}", mean)


@benchmark
def news_methods() -> None:
    with embedded() as client:
        compare_on_news(News(client))


@benchmark
def xlabel_methods() -> None:
    with embedded() as client:
        vary_xlabel(News(client))
