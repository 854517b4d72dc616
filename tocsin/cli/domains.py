"""What the commands that train and teach routers share."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from tocsin.cli.files import FileReader

label_option = click.option(
    "--label", required=True, metavar="FIELD", help="The field that holds the domain or domains."
)
RECALL = click.FloatRange(0, 1, min_open=True)


def domain_examples(reader: FileReader, files: Sequence[str], label: str) -> Iterator[Any]:
    """The files' rows as RouterExamples."""
    from tocsin.readers.citation_messages import reference_of, to_citation
    from tocsin.v1.routing_pb2 import RouterExample

    def converted(example: Any, row: Any) -> Any:
        journal = "" if example.labels else reference_of(to_citation(example.document, row)).journal
        return RouterExample(document=example.document, domains=example.labels, journal=journal)

    return (converted(*read) for read in reader.examples(files, label))
