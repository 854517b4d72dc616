"""The speed of the shipped filter, and of labelling a large pool."""

from contextlib import closing

from benchmarks import data
from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import rows, scaled, thinned
from benchmarks.figures import report
from benchmarks.installations import embedded
from benchmarks.measuring import cpu_seconds, milliseconds, scratch, seconds, settle_like_a_service
from benchmarks.peers import tfidf_svm
from tocsin import Client
from tocsin.v1.common_pb2 import Document
from tocsin.v1.relevance_pb2 import ClassifyRequest
from tocsin_common.documents import batches
from tocsin_common.rpc.call import Call
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_relevance.classifying import classify
from tocsin_relevance.reader import Reader


def _sentences_a_cpu_second(texts: list[str], reader: Reader, runtime: Runtime) -> float:
    """The service's own work on annotated documents, from the request's bytes to the response's."""
    requests, sentences = [], 0
    for batch in batches(Document(text=text) for text in thinned(texts)):
        annotations = [result.annotation for result in reader.annotate(batch)]
        requests.append(ClassifyRequest(documents=batch, annotations=annotations).SerializeToString())
        sentences += sum(len(annotation.sentences) for annotation in annotations)

    def work() -> None:
        for request in requests:
            classify(ClassifyRequest.FromString(request), Call(), runtime.models, reader).SerializeToString()

    return sentences / min(cpu_seconds(work) for _ in range(4))


@benchmark
def news_filter() -> None:
    news = rows("news-sentences/sentences")
    texts = [row["text"] for row in news]
    kinds = {
        "sentences of WHO reports": [row["text"] for row in rows("who-don/reports")[::4]],
        "headlines": [row["text"] for row in rows("headline-stream/headlines-2010")],
        "long sentences, each a document that names a disease": 5 * texts,
    }
    settle_like_a_service()
    with (
        scratch() as folder,
        Client(data=folder) as client,
        closing(Runtime("bench", Settings(data=str(folder)))) as runtime,
    ):
        for kind, own in kinds.items():
            rate = _sentences_a_cpu_second(own, Reader(client.channel), runtime)
            report(f"the news filter on {kind}", rate, "a CPU second", at_least=20_000)
    peer = tfidf_svm().fit(texts, [row["relevant"] for row in news])
    report(
        "a tf-idf SVM on the last, scores only",
        5 * len(texts) / cpu_seconds(lambda: peer.predict(5 * texts)),
        "a CPU second",
    )


@long_benchmark
def labelling_pool() -> None:
    """A step is an answer, and the next ten items."""
    pool = data.pairs(data.posts(scaled(20_000, 1000)))
    few, many = len(pool) // 100, len(pool) // 10
    with embedded() as client:
        known = [(document, label if number < few else None) for number, (document, label) in enumerate(pool)]
        report(
            f"make a labelling task of {len(pool):,} posts",
            seconds(lambda: client.create_labelling_task("pool", known)),
            "s",
        )
        items = client.next_items("pool")

        def step() -> None:
            client.answer_items("pool", {items[0].number: pool[items[0].number - 1][1]})
            items[:] = client.next_items("pool", 10)

        for labels in (few, many):
            client.answer_items(
                "pool", {number + 1: pool[number][1] for number in range(few, labels)} or {1: pool[0][1]}
            )
            report(
                f"an answer and the next items, with {labels:,} labels, at p95",
                milliseconds(step, 40)[1],
                "ms",
                at_most=300,
            )
