"""Train a topic model: LDA, LSA or PLDA."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.labels import file_names
from tocsin.cli.options import SEED
from tocsin.cli.session import connect
from tocsin.cli.topic_options import stored_options, uses_index


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1)
@click.option("--method", type=click.Choice(["lda", "lsa", "plda"]), help="Default: plda with --label, or else lda.")
@click.option("--topics", type=click.IntRange(1, 500), help="Default 20. For PLDA, the background topics: default 2.")
@click.option(
    "--label", default="", metavar="FIELD", help="PLDA: the field with the labels. Stored documents use tags."
)
@click.option("--topics-per-label", type=click.IntRange(1, 500), help="PLDA: default 1.")
@click.option("--seed", type=SEED, help="Fixes the random choices. Default 0.")
@stored_options
@reading_options
def command(
    name: str,
    files: tuple[str, ...],
    method: str | None,
    label: str,
    stored: bool,
    search_filter: Any,
    reader: FileReader,
    **options: Any,
) -> None:
    """Train the topic model NAME on FILES or stored documents. `tocsin topics show NAME` lists its topics."""
    if label and method not in (None, "plda"):
        raise click.UsageError("Only --method plda takes --label.")
    if uses_index(files, stored, search_filter):
        source, data = search_filter, "stored documents"
    else:
        rows = reader.examples(files, label) if label else reader.documents(files)
        source, data = (item for item, _ in rows), file_names(files)
    method = method or ("plda" if label else "lda")
    with output.progress("Training") as progress:
        output.show_one(
            connect().train_topic_model(name, source, method=method, data=data, progress=progress, **options)
        )
