"""Correct a story's place or condition, or mark it irrelevant."""

from typing import TYPE_CHECKING

import click

from tocsin.cli import output
from tocsin.cli.session import connect

if TYPE_CHECKING:
    from tocsin.v1.signals_pb2 import DocumentExplanation


@click.command()
@click.argument("document_id")
@click.option("--place", default="", help="The right place: a country, or a town or region with its country.")
@click.option("--condition", default="", help="The right condition.")
@click.option("--irrelevant", is_flag=True, help="The story reports no outbreak. The filter gets the label.")
@click.option("--restore", is_flag=True, help="Undo the story's corrections.")
@click.option("--signal", default="", metavar="ID", help="The signal to correct, if the document is in several.")
def command(document_id: str, place: str, condition: str, irrelevant: bool, restore: bool, signal: str) -> None:
    """Correct the story that holds the document with this id or key. The signals follow at once."""
    if bool(place or condition) + irrelevant + restore != 1:
        raise click.UsageError("Give --place or --condition (or both), or --irrelevant, or --restore.")
    client = connect("signals")
    document, *others = client.why(document_id)
    if others:
        keys = ", ".join(f"{each.key} ({each.source}, {each.day})" for each in (document, *others[:9]))
        raise click.UsageError(f"Several documents have this id. Give the key of one: {keys}.")
    if restore:
        done = client.restore_story(document.key)
    else:
        signal = signal or _only_signal(document, any_will_do=irrelevant)
        done = client.correct_story(signal, document.key, condition=condition, place=place, irrelevant=irrelevant)
    now_in = [f"{each.title} ({each.signal_id})" for each in done.signals]
    output.show_one(done, {"Documents changed": done.documents, "Now in": now_in or "no signal"})


def _only_signal(document: "DocumentExplanation", *, any_will_do: bool) -> str:
    if not document.signals:
        raise click.ClickException(f"The document is in no signal. {document.reason}")
    if len(document.signals) > 1 and not any_will_do:
        choices = ", ".join(f"{each.signal_id} ({each.title})" for each in document.signals)
        raise click.UsageError(f"The document is in several signals. Choose one with --signal: {choices}.")
    return document.signals[0].signal_id
