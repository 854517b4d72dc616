"""TopicModelService, and the operation behind it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import chain

import numpy as np
from google.longrunning.operations_pb2 import Operation

from tocsin.v1 import topic_models_pb2 as pb
from tocsin.v1.common_pb2 import Cue, Document
from tocsin.v1.models_pb2 import Model
from tocsin_common.documents import day_of, headline
from tocsin_common.errors import InvalidArgument
from tocsin_common.models import ModelData
from tocsin_common.models.catalogue import Loaded
from tocsin_common.operations import Job
from tocsin_common.paging import page_of
from tocsin_common.progress import silent
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.results import open_results
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_topics.documents import at_most, check_range, found_documents
from tocsin_topics.saving import from_data, to_data
from tocsin_topics.topic_models import training
from tocsin_topics.topic_models.model import FORMAT, INTERVALS, KIND, SAVED_CLASSES, TopicModel

_LEAST_SHARE = 0.01
_MAX_SIMILAR = 100


class TopicModelServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def TrainTopicModel(self, requests: Iterator[pb.TrainTopicModelRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._runtime.models.check_name(first.name, KIND)
        training.check_method(first.method)
        check_range("topics", first.topics, training.MAX_TOPICS)
        check_range("topics_per_label", first.topics_per_label, training.MAX_TOPICS)
        return self._runtime.operations.start("train-topic-model", requests)

    def ListTopics(self, request: pb.ListTopicsRequest, call: Call) -> pb.ListTopicsResponse:
        loaded = self._load(request.model)
        model, shares = loaded.value, loaded.value.mean_shares()
        page, token = page_of(range(len(model.labels)), request)
        topics = [
            pb.Topic(
                number=topic + 1,
                words=[Cue(text=word, weight=weight) for word, weight in model.words[topic]],
                coherence=model.coherences[topic],
                share=shares[topic],
                label=model.labels[topic],
            )
            for topic in page
        ]
        return pb.ListTopicsResponse(topics=topics, next_page_token=token, model=loaded.reference)

    def InferTopics(self, request: pb.InferTopicsRequest, call: Call) -> pb.InferTopicsResponse:
        loaded = self._load(request.model)
        response = pb.InferTopicsResponse(model=loaded.reference)
        documents, results = open_results(request.documents, response.results)
        for result, shares in zip(results, loaded.value.shares(map(_text, documents)), strict=True):
            topics = np.flatnonzero(shares >= _LEAST_SHARE)
            for topic in topics[np.argsort(-shares[topics], kind="stable")].tolist():
                result.topics.add(topic=topic + 1, share=min(shares[topic], 1), name=loaded.value.names[topic])
        return response

    def FindSimilarDocuments(
        self, request: pb.FindSimilarDocumentsRequest, call: Call
    ) -> pb.FindSimilarDocumentsResponse:
        check_range("limit", request.limit, _MAX_SIMILAR)
        loaded = self._load(request.model)
        model, response = loaded.value, pb.FindSimilarDocumentsResponse(model=loaded.reference)
        documents, results = open_results(request.documents, response.results)
        for result, found in zip(results, model.similar(list(map(_text, documents)), request.limit or 10), strict=True):
            for row, similarity in found:
                day = date.fromordinal(model.days[row]).isoformat() if model.days[row] else ""
                result.similar.add(id=model.ids[row], headline=model.headlines[row], day=day, similarity=similarity)
        return response

    def ListTopicPeriods(self, request: pb.ListTopicPeriodsRequest, call: Call) -> pb.ListTopicPeriodsResponse:
        if request.interval not in ("", *INTERVALS):
            raise InvalidArgument(f"The interval must be one of: {', '.join(INTERVALS)}.", field="interval")
        loaded = self._load(request.model)
        interval, periods = loaded.value.periods(request.interval)
        page, token = page_of(periods, request)
        return pb.ListTopicPeriodsResponse(
            periods=[
                pb.TopicPeriod(first_day=day.isoformat(), documents=size, shares=shares) for day, size, shares in page
            ],
            next_page_token=token,
            interval=interval,
            model=loaded.reference,
        )

    def _load(self, model: str) -> Loaded[TopicModel]:
        return self._runtime.models.load(model, KIND, _build, format=FORMAT)


def train(job: Job) -> Model:
    first = next(job.requests(pb.TrainTopicModelRequest))
    examples = (example for request in job.requests(pb.TrainTopicModelRequest) for example in request.examples)
    texts: Iterable[training.Text] = (_training_text(example.document, example.labels) for example in examples)
    if first.HasField("filter"):
        pages = found_documents(job.runtime.channel, first.filter, silent, most=training.MAX_DOCUMENTS)
        texts = chain(texts, (_training_text(stored.document, stored.tags) for page in pages for stored in page))
    method = training.check_method(first.method)
    model = training.train(
        at_most((text for text in texts if text.text.strip()), training.MAX_DOCUMENTS, "documents"),
        method=method,
        topics=first.topics or (2 if method == "plda" else 20),
        topics_per_label=first.topics_per_label or 1,
        seed=first.seed,
        progress=job.progress,
    )
    manifest = Model(
        name=first.name,
        kind=KIND,
        format=FORMAT,
        method=method,
        data=first.data,
        examples=len(model.ids),
        scores={"coherence": float(model.coherences.mean())},
        parameters={"topics": str(len(model.labels)), "words": str(len(model.vocabulary)), "seed": str(first.seed)},
    )
    return job.runtime.models.save(manifest, to_data(model))


def _text(document: Document) -> str:
    return f"{document.title}\n{document.text}"


def _training_text(document: Document, labels: Iterable[str]) -> training.Text:
    day = None
    with suppress(InvalidArgument):  # a document with a bad date still has topics
        day = day_of(document.published)
    own = sorted({label.strip().lower() for label in labels} - {""})
    return training.Text(
        _text(document), document.id, headline(document), day.toordinal() if day else 0, own, document.url
    )


def _build(manifest: Model, data: ModelData) -> TopicModel:
    return from_data(data, SAVED_CLASSES)
