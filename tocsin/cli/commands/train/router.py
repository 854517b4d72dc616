"""Train a router, which sends abstracts to the experts of their domains."""

from pathlib import Path
from typing import Any

import click

from tocsin.cli import labels, output
from tocsin.cli.domains import RECALL, domain_examples, label_option
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect

_LIST = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@label_option
@click.option(
    "--method", type=click.Choice(["linear", "naive-bayes", "naive-bayes-single"]), default="linear", show_default=True
)
@click.option("--background", default="", metavar="LABEL", help="The label of documents that belong to no domain.")
@click.option("--without", multiple=True, metavar="LABEL", help="Leave out the rows that have this label.")
@click.option("--exclusion-terms", type=_LIST, help="Phrases, one a line. An unlabelled title with one is background.")
@click.option("--exclusion-journals", type=_LIST, help="Journals, one a line. Their unlabelled rows are background.")
@click.option("--recall", type=RECALL, help="The share of a domain's documents that should reach it. Default: 0.8.")
@labels.embeddings_option
@reading_options
def command(
    name: str,
    files: tuple[str, ...],
    label: str,
    without: tuple[str, ...],
    exclusion_terms: Path | None,
    exclusion_journals: Path | None,
    reader: FileReader,
    **options: Any,
) -> None:
    """Train the router NAME and make it the active version. `tocsin router show NAME` then tells how well it does."""
    examples, unwanted = domain_examples(reader, files, label), set(map(str.casefold, without))
    with output.progress("Training") as progress:
        model = connect().train_router(
            name,
            (example for example in examples if unwanted.isdisjoint(map(str.casefold, example.domains))),
            exclusion_terms=_lines(exclusion_terms, reader),
            exclusion_journals=_lines(exclusion_journals, reader),
            data=labels.file_names(files),
            progress=progress,
            **options,
        )
    output.show_one(model)


def _lines(path: Path | None, reader: FileReader) -> list[str]:
    from tocsin.readers import ReadOptions, read_documents

    options = ReadOptions(format="lines", encoding=reader.options.encoding)
    return [document.text for document, _ in read_documents(path, options)] if path else []
