"""Scoring any model on labelled documents."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from tocsin.client.models import ModelMethods
from tocsin.evaluation import Evaluation, Tally
from tocsin.v1.common_pb2 import Document, Example
from tocsin.v1.models_pb2 import Model
from tocsin_common.errors import InvalidArgument
from tocsin_common.yes_no import parse_yes_no

T = TypeVar("T")

RELEVANT = "relevant"
_RANKED = 200
# The client's method that applies each kind of model, and its options.
_APPLY: dict[str, tuple[str, dict[str, int]]] = {
    "filter": ("classify", {}),
    "router": ("route", {}),
    "tagger": ("tag", {"top": _RANKED}),
    "coder": ("code", {"top": _RANKED}),
}


def _refuse(origin: object, cause: str) -> None:
    raise InvalidArgument(f"Example {origin}: {cause}")


class EvaluationMethods(ModelMethods):
    def evaluate(self, model: str, examples: Iterable[Example]) -> Evaluation:
        """How well a filter, router, tagger or coder does on labelled documents."""
        return self.evaluate_each(self.model(model), ((example, n) for n, example in enumerate(examples, 1)), _refuse)

    def evaluate_each(
        self, model: Model, examples: Iterable[tuple[Example, T]], on_reject: Callable[[T, str], object]
    ) -> Evaluation:
        """The same, where each example comes with something by which `on_reject` is told that it cannot be used."""
        if model.kind not in _APPLY:
            raise InvalidArgument(f"{model.name} is a {model.kind}, which gives no labels to score.", field="model")
        waiting: deque[tuple[list[str], T]] = deque()

        def documents() -> Iterator[Document]:
            for example, origin in examples:
                try:
                    waiting.append((_true_labels(model, example), origin))
                except InvalidArgument as error:
                    on_reject(origin, error.message)
                else:
                    yield example.document

        (method, options), reference, tally = _APPLY[model.kind], f"{model.name}@{model.version}", Tally()
        for answer in getattr(self, method)(documents(), model=reference, **options):
            true, origin = waiting.popleft()
            if answer.HasField("error"):
                on_reject(origin, answer.error.message)
            else:
                tally.add(true, *_given_labels(model, answer))
        if not tally.examples:
            raise InvalidArgument("No example could be scored.")
        return tally.result(reference)


def _true_labels(model: Model, example: Example) -> list[str]:
    if model.kind == "filter":
        if len(example.labels) != 1:
            raise InvalidArgument("A filter's example needs one label: yes or no.")
        return [RELEVANT] if parse_yes_no(example.labels[0]) else []
    if model.kind == "coder" and model.parameters.get("tree", "ICD-9-CM") == "ICD-9-CM":
        from tocsin_common.icd9 import dotted

        return [dotted(label) for label in example.labels]
    return [label for label in example.labels if label != model.parameters.get("background")]


def _given_labels(model: Model, answer: Any) -> tuple[list[str], list[str]]:
    """The labels assigned, and all of them in order."""
    if model.kind == "filter":
        return [RELEVANT] * answer.relevant, []
    labels = [label for label in answer.labels if label.label != model.parameters.get("background")]
    return [label.label for label in labels if label.assigned], [label.label for label in labels]
