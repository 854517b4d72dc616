"""Replay a finished review, to see how much reading the ranking would have saved."""

from typing import Any

import click

from tocsin.cli import labels, output
from tocsin.cli.citations import review_options
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--label", required=True, metavar="FIELD", help="The field that says whether a record was included.")
@click.option("--known", default="", metavar="ID,ID", help="The rows whose labels are known at the start.")
@click.option("--batch", type=click.IntRange(1, 100), default=1, help="Records read between two trainings. Default: 1.")
@review_options
@reading_options
def command(files: tuple[str, ...], label: str, known: str, reader: FileReader, **options: Any) -> None:
    """Screen FILES as a person would in a project, seeing a label only when its record comes up.

    Prints the work saved or, with --json, each row in the order read, up to the last included one.
    """
    examples, ids = labels.yes_no_examples(reader, files, label), filter(None, map(str.strip, known.split(",")))
    with output.progress("Simulating") as progress:
        result = connect().simulate_screening(examples, known=ids, progress=progress, **options)
    if output.wants_json():
        output.show(result.steps, {})
        return
    figures = {
        "Records": result.records,
        "Included": sum(step.included for step in result.steps),
        "Read to find them all": len(result.steps),
        "Work saved at 95% recall": result.work_saved,
        "Pairs in the wrong order": result.loss,
        "Read when the rule said stop": result.stop_after,
        "Recall by then": result.recall_at_stop,
    }
    output.show_one(result, figures)
