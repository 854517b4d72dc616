"""Say which documents report current illness, and why."""

from functools import partial

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.labels import driving_words, opening, optional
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
    rows = reader.documents(files)
    judged = reader.answered(rows, partial(connect("relevance", "ner").classify, model=model, threshold=threshold))
    if output.wants_json():
        output.show((result for result, _, _ in judged), {})
        return
    columns = {
        "Id": lambda pair: pair[0].id,
        "Relevant": lambda pair: optional(pair[0], "relevant"),
        "Score": lambda pair: optional(pair[0], "score"),
        "Reason": lambda pair: pair[0].reason.replace("_", " "),
        "Words": lambda pair: driving_words(pair[0].cues),
        "Document": lambda pair: opening(pair[1]),
    }
    output.show(((result, document) for result, document, _ in judged), columns)
