"""Follow new alerts, or every change of a signal."""

import sys
from typing import TYPE_CHECKING

import click

from tocsin.cli import output
from tocsin.cli.session import connect
from tocsin_common.enums import enum_word

if TYPE_CHECKING:
    from tocsin.v1.signals_pb2 import WatchSignalsResponse


@click.command()
@click.option("--cursor", default="", help="Resume after the change that had this cursor.")
@click.option("--from-start", is_flag=True, help="Begin with every signal there is.")
@click.option("--alerts", is_flag=True, help="Show only changes that bring a new alert.")
@click.option("--once", is_flag=True, help="Stop on catching up, instead of waiting for more.")
def command(cursor: str, from_start: bool, alerts: bool, once: bool) -> None:
    """Print a line for each signal that changes, until Ctrl-C. The last cursor goes to standard error."""
    try:
        for change in connect("signals").watch(cursor, from_start=from_start, follow=not once):
            if change.HasField("signal") and (change.new_alert_days or not alerts):
                if output.wants_json():
                    output.print_json(change)
                else:
                    output.say(f"{change.signal.id}  {change.signal.title}: {_words(change)}")
                sys.stdout.flush()
            cursor = change.cursor
    finally:
        if cursor:
            output.note(f"Resume with --cursor {cursor}")


def _words(change: "WatchSignalsResponse") -> str:
    signal = change.signal
    if signal.merged_into:
        return f"merged into {signal.merged_into}"
    if signal.withdrawn:
        return "withdrawn"
    if new := [alert for alert in signal.alerts if alert.day in change.new_alert_days]:
        return f"ALERT on {new[-1].day}. {new[-1].reason}"
    return f"{enum_word(signal, 'status')}, stories {signal.stories:,}, last on {signal.last_day}"
