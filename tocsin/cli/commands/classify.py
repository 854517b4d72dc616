"""Say which documents report current illness, and why."""

import click

from tocsin.cli.answers import show_answers
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.labels import driving_words
from tocsin.cli.output import optional
from tocsin.cli.session import connect


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--model", default="", metavar="NAME", help="The filter. Default: news, or posts for a source of posts.")
@click.option("--threshold", type=float, help="The score from which a document is relevant. Default: the filter's own.")
@reading_options
def command(files: tuple[str, ...], model: str, threshold: float | None, reader: FileReader) -> None:
    """Judge each document in FILES: its verdict, its score, the words that drove it and, if irrelevant, the reason.

    A document in a language that the filter was not trained on gets no verdict.
    """
    columns = {
        "Relevant": lambda result: optional(result, "relevant"),
        "Score": lambda result: optional(result, "score"),
        "Reason": lambda result: result.reason.replace("_", " "),
        "Words": lambda result: driving_words(result.cues),
    }
    show_answers(
        reader,
        files,
        lambda documents: connect().classify(documents, model=model, threshold=threshold),
        columns,
        dates="optional",
    )
