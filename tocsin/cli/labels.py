"""What the commands that train filters and label documents share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tocsin.cli import output
from tocsin.cli.options import SEED, together
from tocsin_common.errors import InvalidArgument
from tocsin_common.yes_no import single_yes_no

if TYPE_CHECKING:
    from tocsin.cli.files import FileReader
    from tocsin.readers import Row
    from tocsin.v1.common_pb2 import Cue, Document, Example

embeddings_option = click.option(
    "--embeddings/--no-embeddings", default=None, help="Use sentence embeddings. Default: if they are installed."
)


# The options that say how items are chosen. Each has the name of its field in LabellingOptions.
choosing_options = together(
    click.option(
        "--strategy",
        type=click.Choice(["uncertain", "random", "confident", "likely"]),
        help="Which items to ask first. Default: uncertain.",
    ),
    click.option(
        "--resolution",
        type=click.Choice(["none", "plda-inference", "plda-topics", "global-lda"]),
        help="How to settle items without a person. Default: none.",
    ),
    click.option("--min-confidence", type=float, help="The probability that a resolved label needs. Default: 0.9."),
    embeddings_option,
    click.option("--seed", type=SEED, help="Seeds every random choice."),
)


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
    rows = reader.documents(files, dates="lenient", columns=[label])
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
    return (document for document, _ in reader.documents(files, dates="lenient")) if files else iter(())


def file_names(files: Iterable[str]) -> str:
    """For a manifest, which others may read: the names without their folders."""
    return ", ".join(Path(file).name for file in files)


def driving_words(cues: Iterable[Cue]) -> str:
    return ", ".join(f"{'+' if cue.weight > 0 else '-'}{cue.text}" for cue in cues)
