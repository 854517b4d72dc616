"""Replay active learning on a labelled file, and save the filter."""

from pathlib import Path
from typing import Any

import click

from tocsin.cli import curve_view, labels, output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@click.option("--label", required=True, metavar="FIELD", help="The field that says yes or no, true or false, 1 or 0.")
@click.option("--known", default="", metavar="ID,ID", help="The rows whose labels are known at the start.")
@click.option("--budget", type=click.IntRange(1, 1_000_000), required=True, help="How many more labels to ask for.")
@click.option("--batch", type=click.IntRange(1, 100), default=1, help="Items asked between two trainings. Default: 1.")
@click.option("--test", multiple=True, metavar="FILE", help="Measure on this file. Default: on the rows not asked.")
@labels.choosing_options
@curve_view.plot_option
@reading_options
def command(
    name: str,
    files: tuple[str, ...],
    label: str,
    known: str,
    test: tuple[str, ...],
    plot: Path | None,
    reader: FileReader,
    **options: Any,
) -> None:
    """Label FILES as a person would in a labelling task, seeing a label only when it is asked for.

    Saves the filter NAME and prints its learning curve or, with --json, each row in the order settled.
    """
    curve_view.check_plot(plot)
    examples, tests = (labels.yes_no_examples(reader, part, label) for part in (files, test))
    with output.progress("Simulating") as progress:
        result = connect().simulate_labelling(
            name,
            examples,
            known=[one.strip() for one in known.split(",") if one.strip()],
            tests=tests,
            data=labels.file_names(files),
            progress=progress,
            **options,
        )
    if output.wants_json():
        output.show(result.steps, {})
    else:
        curve_view.show_curve(result.curve)
    asked = sum(step.asked for step in result.steps)
    summary = f"Asked for {asked:,} labels and saved {result.model.name}@{result.model.version}."
    if resolved := len(result.steps) - asked:
        summary += (
            f" Resolved {resolved:,} without a person, which saved {resolved / len(result.steps):.0%} of the cost;"
            f" {result.resolved_accuracy:.0%} of those were right."
        )
    output.note(summary)
    if plot:
        curve_view.plot_curve(result.curve, name, plot)
