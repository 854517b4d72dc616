"""The speed of the relevance service: classifying, labelling and training."""

import gc
import itertools
import json
import time
from contextlib import closing

import numpy as np

from benchmarks.harness import cpu_seconds, finish, milliseconds, report, run_command, scratch
from benchmarks.relevance_methods import baseline, rows
from tocsin import Client
from tocsin.v1.common_pb2 import Document
from tocsin.v1.relevance_pb2 import ClassifyRequest
from tocsin_common.documents import batches
from tocsin_common.rpc.call import Call
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_relevance.classifying import classify
from tocsin_relevance.reader import Reader


def classifying(client: Client, runtime: Runtime) -> None:
    """The service's own work on annotated documents, from the request's bytes to the response's."""
    reader = Reader(client.channel)
    gc.freeze()  # as a service does
    gc.set_threshold(50_000)

    def rate(texts: list[str], rounds: int) -> float:
        requests = []
        for batch in batches(Document(text=text) for text in texts):
            annotations = [result.annotation for result in reader.annotate(batch)]
            requests.append(ClassifyRequest(documents=batch, annotations=annotations).SerializeToString())

        def work() -> None:
            for request in requests:
                classify(ClassifyRequest.FromString(request), Call(), runtime.models, reader).SerializeToString()

        work()
        sentences = sum(len(one.sentences) for r in requests for one in ClassifyRequest.FromString(r).annotations)
        return sentences / min(cpu_seconds(work) for _ in range(rounds))

    news = rows("news-sentences/sentences")
    texts = [row["text"] for row in news]
    unit = "a CPU second"
    report(
        "sentences of WHO reports",
        rate([row["text"] for row in rows("who-don/reports")[::4]], 3),
        unit,
        at_least=20_000,
    )
    report("headlines", rate([row["text"] for row in rows("headline-stream/headlines-2010")], 3), unit, at_least=20_000)
    report("long sentences, each a document that names a disease", rate(texts * 5, 3), unit, at_least=20_000)
    peer = baseline().fit(texts, [row["relevant"] for row in news])
    report(
        "the same with a tf-idf SVM, scores only", 5 * len(texts) / cpu_seconds(lambda: peer.predict(texts * 5)), unit
    )


def labelling(client: Client) -> None:
    posts = [*rows("rhmd/posts"), *rows("nhmd/posts")]
    pool = [
        ({"id": str(n), "text": row["text"]}, row["relevant"]) for n, row in zip(range(20_000), itertools.cycle(posts))
    ]
    for known in (200, 2000):
        drawn = set(np.random.default_rng(0).choice(len(pool), known, replace=False).tolist())
        task = f"pool-{known}"
        client.create_labelling_task(
            task, [(one, label if n in drawn else None) for n, (one, label) in enumerate(pool)]
        )
        started = time.perf_counter()
        items = client.next_items(task)
        report(f"first item of 20,000 after a restart, {known:,} labels", time.perf_counter() - started, "s")

        def answer_and_ask(task: str = task, items: list = items) -> None:
            client.answer_items(task, {items[0].number: pool[items[0].number - 1][1]})
            items[:] = client.next_items(task, 10)

        report(
            f"answer and next items, {known:,} labels, 95th percentile",
            milliseconds(answer_and_ask, 40)[1],
            "ms",
            at_most=300,
        )


def commands() -> None:
    sentences = [row for row in rows("band/train") if 40 <= len(row["text"]) <= 400][:2000]
    with scratch() as folder:
        path = folder / "sentences.jsonl"
        path.write_text(
            "".join(json.dumps({"text": row["text"], "label": bool(row["spans"])}) + "\n" for row in sentences)
        )
        usage = run_command(
            "train", "filter", "k", path, "--label", "label", "--method", "tree-kernel", "--features", "pos,dep,vec"
        )
        report("tocsin train filter, tree kernels, 2,000 sentences, with parsing", usage.seconds, "s", at_most=30)
        report("the same, over all its processes", usage.cpu_seconds, "CPU s")
        report("tocsin classify, 2,000 sentences", run_command("classify", path).seconds, "s")


def main() -> None:
    with (
        scratch() as folder,
        Client(data=folder) as client,
        closing(Runtime("bench", Settings(data=str(folder)))) as runtime,
    ):
        classifying(client, runtime)
        labelling(client)
    commands()
    finish()


if __name__ == "__main__":
    main()
