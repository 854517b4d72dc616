"""Delete documents by id, by source or by age."""

import sys

import click

from tocsin.cli import output
from tocsin.cli.options import Day
from tocsin.cli.session import connect


def _not_empty(context: click.Context, parameter: click.Parameter, value: str | None) -> str:
    """A script's unset variable must not widen what is deleted."""
    if value == "":
        raise click.BadParameter("It is empty. Give a value, or leave the option out.")
    return value or ""


@click.command()
@click.argument("ids", nargs=-1)
@click.option("--source", callback=_not_empty, metavar="NAME", help="Only the documents of this source.")
@click.option(
    "--before", type=Day(), callback=_not_empty, help="Only those published before this day, such as 2020-01-01 or 2y."
)
@click.option("--dry-run", is_flag=True, help="Count them, and delete nothing.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(ids: tuple[str, ...], source: str, before: str, dry_run: bool, yes: bool) -> None:
    """Delete, for good, the documents that meet all that is given. IDS are their ids or keys.

    Their copies in clusterings, topic models and labelling tasks are erased too.
    The signals follow. One that loses all its documents is withdrawn, and keeps only its name and triage.
    """
    if not (ids or source or before):
        raise click.UsageError("Say which documents: give their ids, --source or --before.")
    client = connect("signals")
    if dry_run or not yes:
        found = client.delete_documents(ids, source=source, before=before, dry_run=True).documents
        if dry_run or not found:
            output.show_one({"documents": found}, {"Documents that match": found})
            return
        question = f"Delete {found:,} {'document' if found == 1 else 'documents'} for good?"
        if not sys.stdin.isatty():
            raise click.UsageError(f"{question} Add --yes to do so.")
        click.confirm(question, abort=True, err=True)
    done = client.delete_documents(ids, source=source, before=before)
    output.show_one(done, {"Documents deleted": done.documents, "Signals changed": done.changed_signals})
