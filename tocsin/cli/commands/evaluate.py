"""Score a model on a labelled file."""

from dataclasses import asdict

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect

_LABELS_SHOWN = 20


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--model", required=True, metavar="NAME", help="A filter, router, tagger or coder: NAME or NAME@VERSION.")
@click.option("--label", required=True, metavar="FIELD", help="The field that holds the right answer.")
@reading_options
def command(files: tuple[str, ...], model: str, label: str, reader: FileReader) -> None:
    """Compare a model's answers with the labels in FILES. Use rows that it was not trained on."""
    client = connect()
    manifest = client.model(model)
    examples = reader.examples(files, label, split=manifest.kind in ("tagger", "coder"))
    result = client.evaluate_each(manifest, examples, reader.reject)
    figures = asdict(result)
    if manifest.kind == "filter":
        del figures["mean_average_precision"], figures["labels"]
    output.show_one(
        figures, {name.replace("_", " ").capitalize(): figures[name] for name in figures if name != "labels"}
    )
    if "labels" in figures and not output.wants_json():
        output.say()
        rows = [list(score.values()) for score in figures["labels"][:_LABELS_SHOWN]]
        output.table(["Label", "Examples", "Precision", "Recall", "F1"], rows)
