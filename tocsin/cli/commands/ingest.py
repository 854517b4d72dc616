"""Read files of documents, and update the signals."""

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect

EXIT_ROWS_REJECTED = 3


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--replace", is_flag=True, help="Let a row take the place of the document with its source and id.")
@click.option("--strict", is_flag=True, help=f"Exit with status {EXIT_ROWS_REJECTED} if any row is rejected.")
@reading_options
def command(files: tuple[str, ...], replace: bool, strict: bool, reader: FileReader) -> None:
    """Store the documents in FILES, which may be folders, or - for standard input. Each needs a date.

    Sending a file again changes nothing, so an ingest that was cut short can simply be repeated.
    A row that cannot be used is reported with its line and cause, and the other rows are stored.
    """
    from tocsin.client.ingest import IngestReport

    documents = reader.documents(files, dates="required")
    client, report = connect(), IngestReport()
    client.ingest_each(documents, report, reader.reject, replace=replace)
    with output.progress("Updating signals"):
        client.update_signals_now()
    counts = {"accepted": report.accepted, "updated": report.updated, "duplicates": report.duplicates}
    output.show_one({**counts, "rejected": reader.rejected})
    if not any(counts.values()):
        raise click.ClickException("No row could be stored.")
    if strict and reader.rejected:
        raise click.exceptions.Exit(EXIT_ROWS_REJECTED)
