"""Say which stage dropped a document, or which signal it joined."""

import click

from tocsin.cli import output
from tocsin.cli.session import connect


@click.command()
@click.argument("document_id")
@click.option("--source", default="", help="The name of its source, if several use the id.")
def command(document_id: str, source: str) -> None:
    """Explain what became of the document with this id or key, and why it did or did not raise an alert."""
    for number, found in enumerate(connect("signals").why(document_id, source=source)):
        fields: dict[str, object] = {
            "Document": found.headline,
            "Published": found.day,
            "Source": found.source,
            "Key": found.key,
            "Dropped by": found.dropped_by,
            "Because": found.reason if found.dropped_by else "",
        }
        for joined in found.signals:
            copy = f"\nIt is a copy of {joined.copy_of}, so it adds no story." if joined.copy_of else ""
            verdict = "Alerted that day" if joined.alerted else "No alert that day"
            fields[f"Signal {joined.signal_id}"] = f"{joined.title}{copy}\n{verdict}: {joined.reason}"
        if number and not output.wants_json():
            output.say()
        output.show_one(found, fields)
