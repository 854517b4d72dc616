"""Training, teaching, loading and saving routers among the shared models."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tocsin.v1 import routing_pb2 as pb
from tocsin.v1.common_pb2 import Document
from tocsin.v1.models_pb2 import Model
from tocsin_common import embeddings
from tocsin_common.documents import check_document
from tocsin_common.errors import Aborted, InvalidArgument
from tocsin_common.models import Loaded, ModelData, Models
from tocsin_common.operations import Job
from tocsin_common.progress import Progress, silent
from tocsin_common.runtime import Runtime
from tocsin_relevance.examples import naming
from tocsin_relevance.routing.corpus import Abstract, Corpus, Inputs
from tocsin_relevance.routing.router import Router
from tocsin_relevance.routing.settings import KIND, LINEAR_RECALL, Exclusions, Settings

_EMBEDDED_TOKENS = 128
_MAX_LABEL = 100
_LEASE_SECONDS = 600
_PATIENCE_SECONDS = 60
_teaching = threading.Lock()


def load_router(models: Models, name: str) -> Loaded[Router]:
    return models.load(name, KIND, _build)


def vectors_of(router: Router, documents: Sequence[Document], progress: Progress = silent) -> Inputs:
    abstracts = _abstracts(documents)
    return Inputs.of(abstracts, _embedded(router.settings, abstracts, progress))


def train_router(job: Job) -> Model:
    first = next(job.requests(pb.TrainRouterRequest))
    settings = Settings(**{field.name: value for field, value in first.options.ListFields()})
    if settings.method == "linear":
        embed = settings.embeddings if first.options.HasField("embeddings") else embeddings.available()
        settings = replace(settings, recall=settings.recall or LINEAR_RECALL, embeddings=embed)
    else:
        settings = replace(settings, embeddings=False)
    if first.exclusion_terms or first.exclusion_journals:
        settings = replace(settings, background=settings.background or "background")
    excluded = Exclusions(first.exclusion_terms, first.exclusion_journals)
    examples = [one for request in job.requests(pb.TrainRouterRequest) for one in request.examples]
    for example in examples:
        if not any(map(str.strip, example.domains)) and excluded(example.document.title, example.journal):
            example.domains.append(settings.background)
    corpus = Corpus.empty(embeddings.DIMENSIONS if settings.embeddings else 0)
    router = _learn(settings, corpus, examples, job.progress)
    return _save(job.runtime.models, first.name, first.data, router)


def teach(runtime: Runtime, name: str, examples: Sequence[pb.RouterExample]) -> Model:
    """Add examples to the active version, and activate the result."""
    with _in_turn(runtime, name):
        loaded = load_router(runtime.models, name)
        router = _learn(loaded.value.settings, loaded.value.corpus, examples, silent)
        return _save(runtime.models, name, loaded.manifest.data, router)


@contextmanager
def _in_turn(runtime: Runtime, name: str) -> Iterator[None]:
    """Two lessons that started from the same version would each drop the other."""
    lease, deadline = f"teach-router/{name}", time.monotonic() + _PATIENCE_SECONDS
    with _teaching:
        while not runtime.leases.acquire(lease, _LEASE_SECONDS):
            if time.monotonic() > deadline:
                raise Aborted(f"Somebody else is teaching {name}. Try again.", reason="CONTENDED")
            time.sleep(0.2)
        try:
            yield
        finally:
            runtime.leases.release(lease)


def _learn(settings: Settings, corpus: Corpus, examples: Iterable[pb.RouterExample], progress: Progress) -> Router:
    # A label keeps the spelling that it first had, so that "Toxicology" and "toxicology" are one domain.
    spellings = {domain.casefold(): domain for domain in (settings.background, *corpus.domains)}
    documents, labels = [], []
    for number, example in enumerate(examples, 1):
        given = [domain.strip() for domain in example.domains if domain.strip()]
        with naming("Example", number, example.document):
            check_document(example.document)
            if any(len(domain) > _MAX_LABEL or domain == "*" for domain in given):
                raise InvalidArgument(f"A domain's name has at most {_MAX_LABEL} characters, and is not '*'.")
        if given:
            documents.append(example.document)
            labels.append(sorted({spellings.setdefault(domain.casefold(), domain) for domain in given}))
    if not documents:
        raise InvalidArgument("No example has a domain.", reason="NO_LABELS")
    abstracts = _abstracts(documents)
    corpus = corpus.plus(abstracts, _embedded(settings, abstracts, progress), labels)
    progress(0.8, "Training")
    return Router.train(settings, corpus)


def _abstracts(documents: Iterable[Document]) -> list[Abstract]:
    return [Abstract(document.title, document.text) for document in documents]


def _embedded(settings: Settings, abstracts: Sequence[Abstract], progress: Progress) -> NDArray[np.float32]:
    if not settings.embeddings:
        return np.zeros((len(abstracts), 0), np.float32)
    return embeddings.embed(
        ["\n".join(abstract) for abstract in abstracts],
        cache=True,
        max_tokens=_EMBEDDED_TOKENS,
        progress=lambda done: progress(0.8 * done / len(abstracts), "Embedding"),
    )


def _save(models: Models, name: str, data: str, router: Router) -> Model:
    settings = router.settings
    manifest = Model(name=name, kind=KIND, method=settings.method, data=data, examples=len(router.corpus.keys))
    manifest.scores.update({measure: round(score, 4) for measure, score in router.scores().items()})
    parameters = {
        "domains": ", ".join(domain for domain in router.domains if domain != settings.background),
        "background": settings.background,
        "recall": str(settings.recall or ""),
        "embeddings": str(settings.embeddings).lower(),
    }
    manifest.parameters.update({key: value for key, value in parameters.items() if value})
    values, arrays = router.state()
    return models.save(manifest, ModelData(arrays, values))


def _build(manifest: Model, data: ModelData) -> Router:
    return Router.restore((dict(data.values), dict(data.arrays)))
