"""Write everything that is stored to a backup file."""

from pathlib import Path

import click

from tocsin.cli import output
from tocsin.cli.options import refuse_to_overwrite
from tocsin.cli.session import connect


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def command(file: Path, force: bool) -> None:
    """Write the documents, signals, triage, settings and trained models to FILE, for `tocsin import`.

    It works on either back end, and while Tocsin is in use.
    """
    refuse_to_overwrite(file, force)
    client = connect()
    with output.progress("Exporting") as progress:
        summary = client.export_backup(file, progress)
    output.show_one({name: getattr(summary, name) for name in ("documents", "signals", "records", "files")})
