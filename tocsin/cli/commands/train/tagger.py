"""Train a tagger on tagged pages, or on a corpus."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.labels import file_names
from tocsin.cli.session import connect
from tocsin.cli.topic_options import block_option, tagger_method_option


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1)
@click.option("--label", default="tags", show_default=True, metavar="FIELD", help="The field that holds the tags.")
@click.option("--corpus", default="", metavar="NAME", help="Learn from this corpus, and score on its test pages.")
@tagger_method_option
@block_option("Tags never to learn.")
@click.option("--min-pages", type=click.IntRange(1, 500_000), default=1, help="Leave out tags on fewer pages.")
@reading_options
def command(name: str, files: tuple[str, ...], label: str, reader: FileReader, **options: Any) -> None:
    """Train the tagger NAME and make it the active version. The paper's methods also show their threshold scan."""
    if not files and not options["corpus"]:
        raise click.UsageError("Give FILES, --corpus NAME, or both.")
    examples = (example for example, _ in reader.examples(files, label)) if files else ()
    with output.progress("Training") as progress:
        trained = connect().train_tagger(name, examples, data=file_names(files), progress=progress, **options)
    output.show_one(trained.model)
    if trained.scan and not output.wants_json():
        output.say()
        rows = [(f"{step.multiple:g}", step.precision, step.recall, step.f1) for step in trained.scan]
        output.table(["Times the mean cosine", "Precision", "Recall", "F1"], rows)
