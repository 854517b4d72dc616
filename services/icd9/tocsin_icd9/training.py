"""The job that trains a coder."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from tocsin.v1 import icd9_pb2 as pb
from tocsin.v1.common_pb2 import Example
from tocsin.v1.models_pb2 import Model
from tocsin_common.documents import check_document
from tocsin_common.errors import InvalidArgument, TocsinError
from tocsin_common.models import ModelData
from tocsin_common.operations import Job
from tocsin_icd9.labels import LabelReader
from tocsin_icd9.messages import text_of
from tocsin_icd9.tree import LabelTree, Node, icd9_tree

KIND = "coder"
FORMAT = 2
"""Since 2, a stack names its edition of the word lists (before, the first), and a topic coder may be refitted."""
TOPIC_METHODS = ("hslda", "slda", "lda")
MIN_EXAMPLES = 10

_MIN_NOTES = 5
_CHAINS = 4
_RANGES = {"seed": (0, 2**31), "min_notes": (2, 10**6), "topics": (2, 500), "sweeps": (2, 100_000), "chains": (1, 32)}
_TOPIC_OPTIONS = {"topics", "sweeps", "chains", "mu", "sigma", "absent_unobserved"}


def check_options(options: pb.CoderOptions) -> None:
    """Refuse options that are out of range, or that the method would ignore."""
    given = {field.name: value for field, value in options.ListFields()}
    if options.method not in ("", "stack", *TOPIC_METHODS):
        raise InvalidArgument(
            f"There is no method {options.method[:40]!r}. There are: stack, {', '.join(TOPIC_METHODS)}.", field="method"
        )
    for name, (least, most) in (_RANGES | {"mu": (-100, 100), "sigma": (0.001, 10_000)}).items():
        if name in given and not (math.isfinite(given[name]) and least <= given[name] <= most):
            raise InvalidArgument(f"{name} must be from {least:,} to {most:,}.", field=name)
    if options.method not in TOPIC_METHODS and (ignored := sorted(_TOPIC_OPTIONS & given.keys())):
        raise InvalidArgument(f"{ignored[0]} is only for the methods {', '.join(TOPIC_METHODS)}.", field=ignored[0])


def train_coder(job: Job) -> pb.TrainCoderResponse:
    """Read the staged examples twice, for their codes and then for their text, and save the coder."""
    job.progress(0, "Reading the codes")
    options, nodes, given = None, [], []
    for request in job.requests(pb.TrainCoderRequest):
        options = options or request.options
        nodes += [Node(node.id.strip(), node.parent.strip(), node.title) for node in request.tree]
        given += [(list(example.labels), _is_readable(example)) for example in request.examples]
    assert options is not None
    tree = LabelTree.checked(nodes) if nodes else icd9_tree()
    every_label, warnings = _read_labels(given, tree)
    labels = [own for own in every_label if own]
    if len(labels) < MIN_EXAMPLES:
        raise InvalidArgument(
            " ".join([f"Training needs {MIN_EXAMPLES} notes with codes, and there are {len(labels)}.", *warnings]),
            reason="TOO_FEW_EXAMPLES",
        )

    def texts() -> Iterator[str]:
        examples = (example for request in job.requests(pb.TrainCoderRequest) for example in request.examples)
        return (text_of(example.document) for example, own in zip(examples, every_label, strict=True) if own)

    data, scores, parameters = _fit(options, texts(), labels, tree, job)
    parameters |= {"tree": "own" if nodes else "ICD-9-CM", "threshold": round(data.values["threshold"], 3)}
    manifest = Model(
        name=options.name,
        kind=KIND,
        format=FORMAT,
        method=options.method or "stack",
        data=options.data,
        examples=len(labels),
        scores=scores,
        parameters={name: str(value) for name, value in parameters.items()},
    )
    return pb.TrainCoderResponse(model=job.runtime.models.save(manifest, data), warnings=warnings)


def _fit(
    options: pb.CoderOptions, texts: Iterator[str], labels: list[set[str]], tree: LabelTree, job: Job
) -> tuple[ModelData, dict[str, float], dict[str, object]]:
    min_notes = options.min_notes or _MIN_NOTES
    if options.method not in TOPIC_METHODS:
        from tocsin_icd9.stack.training import train_stack

        stack, scores = train_stack(texts, labels, tree, min_notes=min_notes, seed=options.seed, progress=job.progress)
        return ModelData(*stack.state()), scores, {"min_notes": min_notes, "seed": options.seed}

    from tocsin_icd9.hslda.coder import TopicCoder
    from tocsin_icd9.hslda.model import HsldaSettings

    names = ("method", "topics", "sweeps", "mu", "sigma", "seed")
    chosen = {field.name: value for field, value in options.ListFields() if field.name in names}
    settings, chains = HsldaSettings(negatives=not options.absent_unobserved, **chosen), options.chains or _CHAINS
    coder, scores = TopicCoder.train(
        texts, labels, tree, settings=settings, chains=chains, min_notes=min_notes, progress=job.progress
    )
    parameters = {name: value for name, value in asdict(settings).items() if name != "method"}
    return ModelData(*coder.state()), scores, parameters | {"chains": chains, "min_notes": min_notes}


def _is_readable(example: Example) -> bool:
    try:
        check_document(example.document)
    except InvalidArgument:
        return False
    return True


def _read_labels(given: list[tuple[list[str], bool]], tree: LabelTree) -> tuple[list[set[str]], list[str]]:
    """Each example's labels, none if it cannot be used, and what to tell the user."""
    reader = LabelReader(tree, (label for typed, _ in given for label in typed))
    reader.check()
    unknown: Counter[str] = Counter()
    labels = []
    for typed, readable in given:
        own = set()
        for text in reader.split(typed if readable else ()):
            try:
                own.add(reader.read(text))
            except TocsinError:
                unknown[text] += 1
        labels.append(own)
    unreadable = sum(not readable for _, readable in given)
    headings = Counter(label for own in labels for label in own if not tree.is_leaf[tree.index[label]])
    # Warnings are kept with the operation. A column of names, taken for codes by mistake, must not end up there.
    shown = Counter({text: uses for text, uses in unknown.items() if uses >= _MIN_NOTES or _looks_like_code(text)})
    counts = {
        "Notes left out for being empty or over a limit": (unreadable, ""),
        "Notes left out for having no code of the tree": (sum(not own for own in labels) - unreadable, ""),
        "Codes left out for not being in the tree": (unknown.total(), _commonest(shown)),
        "Codes that are not leaves, and so will never be suggested": (headings.total(), _commonest(headings)),
    }
    return labels, [f"{what}: {count:,}{examples}." for what, (count, examples) in counts.items() if count]


def _looks_like_code(text: str) -> bool:
    return len(text) <= 8 and text[1:2].isdigit()


def _commonest(labels: Counter[str]) -> str:
    return f", such as {', '.join(text[:40] for text, _ in labels.most_common(5))}" if labels else ""
