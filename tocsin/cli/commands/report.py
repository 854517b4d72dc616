"""Print the daily report, as Markdown or HTML."""

import click

from tocsin.cli import output
from tocsin.cli.options import Day
from tocsin.cli.session import connect


@click.command()
@click.option("--day", type=Day(), default="", help="The last day that it covers. Default: today.")
@click.option("--days", type=click.IntRange(1), default=1, help="How many days it covers. Default 1.")
@click.option("--html", is_flag=True, help="A page to print or send, in place of Markdown.")
def command(day: str, days: int, html: bool) -> None:
    """Report the signals that alerted or were triaged, by status, with the analysts' notes."""
    report = connect("signals").daily_report(day, days=days)
    if output.wants_json():
        output.print_json(report)
    else:
        output.say((report.html if html else report.markdown).rstrip())
