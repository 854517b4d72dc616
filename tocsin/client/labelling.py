"""Labelling tasks, and simulations of them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from tocsin.client.arguments import DocumentLike
from tocsin.client.connection import Connection, raise_first_refusal
from tocsin.client.relevance import YesNoExample, as_yes_no_examples
from tocsin.v1 import labelling_pb2 as pb
from tocsin.v1.labelling_pb2_grpc import LabellingServiceStub
from tocsin_common.documents import batches
from tocsin_common.paging import paged
from tocsin_common.progress import Progress
from tocsin_common.yes_no import single_yes_no


class LabellingMethods(Connection):
    def create_labelling_task(
        self,
        name: str,
        items: Iterable[YesNoExample | DocumentLike],
        *,
        gold: Iterable[YesNoExample] = (),
        question: str = "",
        progress: Progress | None = None,
        **options: Any,
    ) -> pb.LabellingTask:
        """Make a task. Items that have a label are known from the start, and `gold` ones test the labellers.

        `options` are the fields of LabellingOptions, such as `strategy` and `votes`.
        """
        task = pb.LabellingTask(name=name, question=question, options=pb.LabellingOptions(**options))
        parts = (pb.CreateLabellingTaskRequest(items=batch) for batch in _item_batches(items, gold))
        self.prepare("relevance", "gateway", "ner")
        operation = self._labelling.CreateLabellingTask(chain([pb.CreateLabellingTaskRequest(task=task)], parts))
        return self.wait(operation, pb.LabellingTask, progress)

    def review_dropped(
        self,
        name: str,
        size: int = 100,
        *,
        since: str = "",
        include_no_condition: bool = False,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> pb.LabellingTask:
        """Make a task of a random sample of the dropped documents. Its progress estimates what the filter misses."""
        task = pb.LabellingTask(name=name, options=pb.LabellingOptions(seed=seed))
        request = pb.CreateLabellingTaskRequest(
            task=task, sample_dropped=size, since=since, include_no_condition=include_no_condition
        )
        self.prepare("relevance", "gateway", "signals", "ner")
        return self.wait(self._labelling.CreateLabellingTask(iter([request])), pb.LabellingTask, progress)

    def add_labelling_items(
        self,
        task: str,
        items: Iterable[YesNoExample | DocumentLike],
        *,
        gold: Iterable[YesNoExample] = (),
        progress: Progress | None = None,
    ) -> pb.LabellingTask:
        parts = (pb.AddLabellingItemsRequest(items=batch) for batch in _item_batches(items, gold))
        operation = self._labelling.AddLabellingItems(chain([pb.AddLabellingItemsRequest(task=task)], parts))
        return self.wait(operation, pb.LabellingTask, progress)

    def labelling_task(self, name: str) -> pb.LabellingTask:
        return self._labelling.GetLabellingTask(pb.GetLabellingTaskRequest(name=name))

    def labelling_tasks(self) -> list[pb.LabellingTask]:
        return list(paged(self._labelling.ListLabellingTasks, pb.ListLabellingTasksRequest(), "tasks"))

    def delete_labelling_task(self, name: str) -> None:
        self._labelling.DeleteLabellingTask(pb.DeleteLabellingTaskRequest(name=name))

    def next_items(self, task: str, count: int = 1) -> list[pb.LabellingItem]:
        """The items that this user should answer next."""
        return list(self._labelling.NextLabellingItems(pb.NextLabellingItemsRequest(task=task, count=count)).items)

    def answer_items(
        self,
        task: str,
        answers: Mapping[int, bool | None],
        *,
        reason: str = "",
        overrule: bool = False,
        origin: str = "python",
    ) -> pb.LabellingProgress:
        """Store answers by item number. None is "cannot tell". A refused one is raised once the others are stored."""
        labels = [
            pb.Label(item=item, relevant=relevant, reason=reason, overrule=overrule, origin=origin)
            for item, relevant in answers.items()
        ]
        response = self._labelling.AnswerLabellingItems(pb.AnswerLabellingItemsRequest(task=task, labels=labels))
        raise_first_refusal(response.results)
        return response.progress

    def labels(self, task: str) -> Iterator[pb.Label]:
        """Every label given in a task: who, when and from where."""
        return paged(self._labelling.ListLabels, pb.ListLabelsRequest(task=task), "labels")

    def labelling_items(
        self, task: str, *, settled: bool = False, conflicts: bool = False
    ) -> Iterator[pb.LabellingItem]:
        """A task's items with their settled labels, or only those that are settled or in conflict."""
        request = pb.ListLabellingItemsRequest(task=task, only_settled=settled, only_conflicts=conflicts)
        return paged(self._labelling.ListLabellingItems, request, "items")

    def learning_curve(self, task: str) -> pb.LearningCurve:
        return self._labelling.GetLearningCurve(pb.GetLearningCurveRequest(task=task))

    def simulate_labelling(
        self,
        name: str,
        examples: Iterable[YesNoExample],
        *,
        budget: int,
        known: Iterable[str] = (),
        batch: int = 1,
        tests: Iterable[YesNoExample] = (),
        data: str = "",
        progress: Progress | None = None,
        **options: Any,
    ) -> pb.SimulateLabellingResponse:
        """Play a task through, asking for at most `budget` labels beyond the `known` ids, and save the filter."""
        first = pb.SimulateLabellingRequest(
            name=name, options=pb.LabellingOptions(**options), known=known, budget=budget, batch=batch, data=data
        )

        def requests() -> Iterator[pb.SimulateLabellingRequest]:
            yield first
            yield from (pb.SimulateLabellingRequest(examples=part) for part in batches(as_yes_no_examples(examples)))
            yield from (pb.SimulateLabellingRequest(tests=part) for part in batches(as_yes_no_examples(tests)))

        self.prepare("relevance", "gateway", "ner")
        return self.wait(self._labelling.SimulateLabelling(requests()), pb.SimulateLabellingResponse, progress)

    @property
    def _labelling(self) -> Any:
        return LabellingServiceStub(self.channel)


def _item_batches(
    items: Iterable[YesNoExample | DocumentLike], gold: Iterable[YesNoExample]
) -> Iterator[list[pb.LabellingItem]]:
    """Gold questions go first, so that one that is also in the pool stays gold."""
    return batches(
        pb.LabellingItem(document=example.document, relevant=single_yes_no(example.labels), gold=is_gold)
        for is_gold, examples in ((True, gold), (False, items))
        for example in as_yes_no_examples(examples)
    )
