"""Erasing what clusterings and topic models keep of deleted documents."""

from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from tocsin_common.deletions import Deleted
from tocsin_common.errors import NotFound
from tocsin_common.models import ModelData, reference
from tocsin_common.runtime import Runtime
from tocsin_topics.clustering import display
from tocsin_topics.clustering.store import Clusterings, Run
from tocsin_topics.clustering.surrogates import Edits, Surrogate
from tocsin_topics.saving import from_data, to_data
from tocsin_topics.topic_models.model import KIND, SAVED_CLASSES, TopicModel


def forget(runtime: Runtime, deleted: Deleted) -> None:
    clusterings, models = Clusterings(runtime), runtime.models
    for clustering in list(clusterings.listed()):
        with suppress(NotFound):
            clusterings.rewrite(clustering.name, lambda run, edits: _run_without(run, edits, deleted))
    for manifest in models.trained(KIND):
        with suppress(NotFound):
            models.rewrite(reference(manifest), lambda data: _model_without(data, deleted))


def _run_without(run: Run, edits: Edits, deleted: Deleted) -> Run | None:
    """Documents and clusters keep their numbers, since ratings refer to those."""
    gone = np.array([_is_deleted(document, deleted) for document in run.documents], bool)
    if not gone.any():
        return None
    blank = Surrogate(problem="The document has been deleted.")
    documents = [blank if is_gone else document for document, is_gone in zip(run.documents, gone, strict=True)]
    edited = list(map(edits.apply, documents))
    fit = run.outcome.fit.without(gone, edited)
    names = display.names([[edited[row] for row in rows] for rows in fit.members()])
    return Run(documents, replace(run.outcome, fit=fit, names=names))


def _is_deleted(document: Surrogate, deleted: Deleted) -> bool:
    if document.key and not document.id:  # others with no id may share its headline
        return deleted.has_key(document.key)
    return deleted.has_headline(document.id, document.headline) or deleted.has_address(document.id, document.url)


def _model_without(data: ModelData, deleted: Deleted) -> ModelData | None:
    model: TopicModel = from_data(data, SAVED_CLASSES)
    kept = [
        row
        for row, (name, line, url) in enumerate(zip_longest(model.ids, model.headlines, model.urls, fillvalue=""))
        if not (deleted.has_headline(name, line) or deleted.has_address(name, url))
    ]
    return to_data(model.keeping(kept)) if len(kept) < len(model.ids) else None
