"""What the commands that train filters and label documents share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin_common.errors import InvalidArgument
from tocsin_common.extras import require
from tocsin_common.yes_no import single_yes_no

if TYPE_CHECKING:
    from tocsin.cli.files import FileReader
    from tocsin.readers import Row
    from tocsin.v1.common_pb2 import Cue, Document, Example
    from tocsin.v1.labelling_pb2 import LearningCurve

embeddings_option = click.option(
    "--embeddings/--no-embeddings", default=None, help="Use sentence embeddings. Default: if they are installed."
)
plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the learning curve in this .png, .svg or .pdf file.",
)

_OPENING = 70


def choosing_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that say how items are chosen. Each has the name of its field in LabellingOptions."""
    for option in (
        click.option("--seed", type=click.IntRange(0, 2**31 - 1), help="Seeds every random choice."),
        embeddings_option,
        click.option("--min-confidence", type=float, help="The probability that a resolved label needs. Default: 0.9."),
        click.option(
            "--resolution",
            type=click.Choice(["none", "plda-inference", "plda-topics", "global-lda"]),
            help="How to settle items without a person. Default: none.",
        ),
        click.option(
            "--strategy",
            type=click.Choice(["uncertain", "random", "confident", "likely"]),
            help="Which items to ask first. Default: uncertain.",
        ),
    ):
        command = option(command)
    return command


def yes_no_examples(
    reader: FileReader, files: Sequence[str], label: str, *, blank: bool = False, needed: bool = True
) -> Iterator[Example]:
    """The files' examples, without those whose label is neither yes nor no or, unless `blank`, is empty.

    Unless the field is `needed`, the files may lack it.
    """
    from tocsin.v1.common_pb2 import Example

    if not files:
        return iter(())
    if needed:
        return _checked(reader, reader.examples(files, label, split=False), label, blank)
    rows = reader.documents(files, dates="ignored", columns=[label])
    examples = ((Example(document=document, labels=row.strings(label, split=False)), row) for document, row in rows)
    return _checked(reader, examples, label, blank)


def _checked(reader: FileReader, rows: Iterable[tuple[Example, Row]], label: str, blank: bool) -> Iterator[Example]:
    unlabelled = 0
    for example, row in rows:
        try:
            meaning = single_yes_no(example.labels)
        except InvalidArgument as error:
            reader.reject(row, error.message)
            continue
        if meaning is None and not blank:
            unlabelled += 1
        else:
            yield example
    if unlabelled:
        output.note(f"Left out for having nothing in {label!r}: {unlabelled:,} {'rows' if unlabelled > 1 else 'row'}.")


def plain_documents(reader: FileReader, files: Sequence[str]) -> Iterator[Document]:
    return (document for document, _ in reader.documents(files, dates="ignored")) if files else iter(())


def file_names(files: Iterable[str]) -> str:
    """For a manifest, which others may read: the names without their folders."""
    return ", ".join(Path(file).name for file in files)


def opening(document: Document) -> str:
    text = " ".join((document.title or document.text)[: 4 * _OPENING].split())
    return text if len(text) <= _OPENING else f"{text[: _OPENING - 1]}…"


def driving_words(cues: Iterable[Cue]) -> str:
    return ", ".join(f"{'+' if cue.weight > 0 else '-'}{cue.text}" for cue in cues)


def optional(message: Any, field: str) -> Any:
    return getattr(message, field) if message.HasField(field) else None


def check_plot(path: Path | None) -> None:
    """Refuse before the work what could not be drawn after it."""
    if path:
        require("matplotlib", "Plotting")
        if path.suffix.lower() not in (".png", ".svg", ".pdf") or not path.parent.is_dir():
            raise InvalidArgument(f"--plot needs a .png, .svg or .pdf file in a folder that exists, not {str(path)!r}.")


def plot_curve(curve: LearningCurve, title: str, path: Path) -> None:
    figure = require("matplotlib.figure", "Plotting").Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    labels = [point.labels for point in curve.points]
    for measure, style in (("f1", "o-"), ("precision", "--"), ("recall", ":")):
        axes.plot(labels, [getattr(point, measure) for point in curve.points], style, label=measure.capitalize())
    axes.set(title=title, xlabel="Labels given by people", ylim=(0, 1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path)


def show_curve(curve: LearningCurve) -> None:
    names = {"Labels": "labels", "Resolved": "resolved", "F1": "f1", "Precision": "precision", "Recall": "recall"}
    output.show(
        curve.points,
        {heading: attrgetter(name) for heading, name in names.items()},
        empty="There is no learning curve yet: it needs five labels of each class.",
    )
