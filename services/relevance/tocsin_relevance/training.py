"""The job behind TrainFilter."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tocsin.v1.common_pb2 import Document
from tocsin.v1.models_pb2 import Model
from tocsin.v1.relevance_pb2 import FilterOptions, TrainFilterRequest
from tocsin_common.errors import InvalidArgument
from tocsin_common.operations import Job
from tocsin_relevance.catalogue import packed
from tocsin_relevance.examples import labelled, use_embeddings
from tocsin_relevance.filters.stored import StoredFilter
from tocsin_relevance.labelling.tasks import Tasks
from tocsin_relevance.measures import check_classes
from tocsin_relevance.messages import plain_reading, recipe_of
from tocsin_relevance.reader import Reader
from tocsin_relevance.reading import Filter, Reading, lead_sentence, split_sentences


def train_filter(job: Job) -> Model:
    first = next(job.requests(TrainFilterRequest))
    method = recipe_of(first.options).method
    manifest = Model(name=first.name, method=method, data=first.data or (first.task and f"Labelling task {first.task}"))
    training = _Training(job, first.options, manifest)
    examples = (example for request in job.requests(TrainFilterRequest) for example in request.examples)
    if method.startswith("xlabel"):
        reports = [report for request in job.requests(TrainFilterRequest) for report in request.reports]
        stored = training.bootstrapped(reports, [example.document for example in examples])
    elif first.task:
        stored = training.from_task(first.task)
    else:
        stored = training.supervised(*labelled(examples))
    job.progress(1, "Saving")
    return job.runtime.models.save(*packed(manifest, stored))


class _Training:
    """Each way of training also fills in the manifest."""

    def __init__(self, job: Job, options: FilterOptions, manifest: Model) -> None:
        self._job, self._options, self._manifest = job, options, manifest
        self._recipe, self._reader = recipe_of(options), Reader(job.runtime.channel)

    def from_task(self, name: str) -> StoredFilter:
        with Tasks(self._job.runtime).open(name) as task:
            settled = task.ballots.tally().labels
            labels = np.array(list(settled.values()), bool)
            check_classes(labels)
            if self._recipe.method != "words" or self._options.HasField("embeddings"):
                return self.supervised([task.document(place) for place in settled], labels)
            # The task's own filter, because it also knows the unlabelled items, by which it sets its threshold.
            trained, scores = task.session.filter()
            self._describe(len(labels), scores, embeddings=task.message.options.embeddings)
            return StoredFilter(trained, task.languages)

    def supervised(self, documents: Sequence[Document], labels: NDArray[np.bool_]) -> StoredFilter:
        check_classes(labels)
        if self._recipe.method == "words":
            return self._words(documents, labels)
        readings, kept, languages = self._read(documents)
        if self._recipe.method == "sentences":
            from tocsin_relevance.filters.sentence_training import train_sentence_filter

            trained, scores = train_sentence_filter(readings, labels[kept], progress=self._job.progress)
            self._describe(len(readings), scores)
            return StoredFilter(trained, languages)
        return StoredFilter(self._tree_kernel(readings, labels[kept]), languages, parses=True)

    def bootstrapped(self, reports: Sequence[Document], targets: Sequence[Document]) -> StoredFilter:
        from tocsin_relevance.xlabel import xlabel

        if not reports:
            raise InvalidArgument(f"The method {self._recipe.method} needs outbreak reports.", field="reports")
        report_readings, _, languages = self._read(reports)
        target_readings = self._read(targets)[0] if targets else []
        trained, sentences = xlabel(
            report_readings, target_readings, self._recipe, self._reader.parse, self._job.progress
        )
        self._describe(
            sentences,
            {},
            **self._settings("top_sentences", "weak_labels", "min_characters", "max_characters", "rounds"),
        )
        return StoredFilter(trained, languages, parses=True)

    def _tree_kernel(self, readings: Sequence[Reading], labels: NDArray[np.bool_]) -> Filter:
        from tocsin_relevance.filters.kernel import KernelFilter, check_size
        from tocsin_relevance.xlabel import kernel_of

        check_size(len(readings))
        self._job.progress(0.3, "Parsing")
        sentences = self._reader.parse([split_sentences(one)[lead_sentence(one)] for one in readings])
        self._job.progress(0.8, "Training")
        trained, scores = KernelFilter.train(kernel_of(self._recipe), sentences, labels)
        self._describe(len(sentences), scores, **self._settings())
        return trained

    def _settings(self, *more: str) -> dict[str, object]:
        """The kernel's settings, and these others of the recipe."""
        return {name: getattr(self._recipe, name) for name in ("kernel", *more)} | {
            "features": ",".join(self._recipe.features)
        }

    def _words(self, documents: Sequence[Document], labels: NDArray[np.bool_]) -> StoredFilter:
        from tocsin_relevance.filters.words import WordFilter

        embed, texts = use_embeddings(self._options), [plain_reading(document).text for document in documents]
        trained, scores = WordFilter.train(texts, labels, embed=embed, progress=self._job.progress)
        self._describe(len(texts), scores, embeddings=embed)
        return StoredFilter(trained, self._reader.languages(documents))

    def _read(self, documents: Sequence[Document]) -> tuple[list[Reading], list[int], set[str]]:
        """The readings of the documents that ner can read, their places, and their languages."""
        readings, kept, languages = [], [], set()
        for place, (reading, language) in enumerate(self._reader.read(documents)):
            self._job.progress(0.2 * place / len(documents), "Annotating")
            if reading.sentences:
                readings.append(reading)
                kept.append(place)
                languages.add(language)
        if not readings:
            raise InvalidArgument(
                f"The method {self._recipe.method} needs a language pack, and there is none for these documents. "
                "The method words reads any language.",
                reason="UNREAD_LANGUAGE",
            )
        return readings, kept, languages

    def _describe(self, examples: int, scores: dict[str, float], **parameters: object) -> None:
        self._manifest.examples = examples
        self._manifest.scores.update(scores)
        self._manifest.parameters.update({name: str(value).lower() for name, value in parameters.items()})
