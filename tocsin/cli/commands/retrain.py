"""Correct a filter with analysts' verdicts, if that makes it no worse."""

import click

from tocsin.cli import output
from tocsin.cli.session import connect


@click.command()
@click.argument("name", default="news")
def command(name: str) -> None:
    """Retrain the filter NAME (default: news) on triage verdicts and reviews of dropped documents.

    A quarter of them are set aside, and the new version replaces the active one only if it does no worse on those.
    """
    with output.progress("Retraining") as progress:
        result = connect().retrain_filter(name, progress=progress)
    kept = f"no: it did worse, so {result.previous} stays in use"
    output.show_one(
        result,
        {
            "Model": f"{result.model.name}@{result.model.version}",
            "Labels learnt from": result.model.examples,
            "Labels set aside": result.set_aside,
            "F1 on those": result.f1,
            f"F1 of {result.previous}": result.previous_f1,
            "Activated": "yes; `tocsin reprocess` applies it to stored documents" if result.activated else kept,
        },
    )
