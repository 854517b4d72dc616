"""Send abstracts to the domains of a trained router."""

from typing import Any

import click

from tocsin.cli.answers import show_answers
from tocsin.cli.domains import RECALL
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--model", required=True, metavar="NAME", help="The router.")
@click.option(
    "--recall", type=RECALL, help="The share of a domain's documents that should reach it. Default: as trained."
)
@click.option("--explain", is_flag=True, help="List the words that spoke for each domain.")
@reading_options
def command(files: tuple[str, ...], reader: FileReader, **options: Any) -> None:
    """Say which experts should see each document in FILES. One may go to several."""
    columns = {"Domains": lambda result: [f"{one.label} {one.score:.2f}" for one in result.labels if one.assigned]}
    if options["explain"]:
        columns["Words"] = lambda result: [cue.text for one in result.labels for cue in one.cues]
    show_answers(reader, files, lambda documents: connect("relevance").route(documents, **options), columns)
