"""Run stored documents through the pipeline again."""

import click

from tocsin.cli import output
from tocsin.cli.options import Day
from tocsin.cli.session import connect


@click.command()
@click.option("--source", default="", metavar="NAME", help="Only this source's documents.")
@click.option("--since", type=Day(), default="", help="Only documents published on or after this day.")
@click.option("--until", type=Day(), default="", help="Only documents published on or before this day.")
def command(source: str, since: str, until: str) -> None:
    """Read stored documents again with today's terms and filter, and update the signals.

    Analysts' corrections and triage are kept.
    """
    with output.progress("Reading documents again") as progress:
        result = connect().reprocess(source=source, since=since, until=until, progress=progress)
    output.show_one(result)
