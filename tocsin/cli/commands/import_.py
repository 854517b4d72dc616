"""Add what a backup file holds."""

from pathlib import Path

import click

from tocsin.cli import output
from tocsin.cli.session import connect


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Add the contents of FILE, made by `tocsin export`. Nothing stored is overwritten, so it is safe to repeat."""
    client = connect()
    with output.progress("Importing") as progress:
        summary = client.import_backup(file, progress)
    counts = {name: getattr(summary, name) for name in ("documents", "signals", "records", "files", "kept")}
    output.show_one(counts | {"conflicts": list(summary.conflicts)})
    if summary.conflicts:
        output.note("The items listed under conflicts differ in the backup. They were left as they are here.")
        raise click.exceptions.Exit(3)
