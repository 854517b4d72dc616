"""Set a signal's status, add a note, or show its history."""

import click

from tocsin.cli import output
from tocsin.cli.session import connect
from tocsin.cli.signal_view import history_rows
from tocsin_common.enums import enum_word

_STATUSES = click.Choice(["new", "watching", "verified", "dismissed", "closed"], case_sensitive=False)


@click.command()
@click.argument("signal_id")
@click.argument("status", type=_STATUSES, required=False)
@click.option("--reason", default="", help="Why. Dismissing needs one; “irrelevant” also teaches the filter.")
@click.option("--note", default="", help="A note for the history.")
@click.option("--etag", default="", help="Fail if somebody has triaged the signal since it had this etag.")
def command(signal_id: str, status: str | None, reason: str, note: str, etag: str) -> None:
    """Triage a signal. With neither a status nor a note, show who did what."""
    client = connect("signals")
    if status or note or reason:
        signal = client.triage(signal_id, status or "", reason=reason, note=note, etag=etag)
    else:
        signal = client.signal(signal_id)
    output.show_one(signal, {"Signal": signal.title, "Status": enum_word(signal, "status"), "Etag": signal.etag})
    if signal.history and not output.wants_json():
        output.say()
        output.table(["When", "Who", "What"], history_rows(signal))
