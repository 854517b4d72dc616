"""Replay the archive under other settings, or fit a budget of alerts."""

import dataclasses
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.options import Day
from tocsin.cli.policy_options import policy_fields, policy_options
from tocsin.cli.session import connect

if TYPE_CHECKING:
    from tocsin.v1.signals_pb2 import BacktestResponse

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DAYS_IN = {"day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}
_BUDGET = re.compile(
    rf"(\d+(?:\.\d+)?|{'|'.join(_NUMBER_WORDS)})\s*(?:alerts?)?\s*(?:/|a|per|each)\s*({'|'.join(_DAYS_IN)})"
)


def _alerts_a_week(ctx: click.Context, parameter: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if not (parts := _BUDGET.fullmatch(text.strip().lower())):
        raise click.BadParameter("write it like 5/day, 20/week or “five alerts a day”.")
    number = _NUMBER_WORDS.index(parts[1]) if parts[1].isalpha() else float(parts[1])
    return number * 7 / _DAYS_IN[parts[2]]


@click.command()
@click.argument("files", nargs=-1, metavar="[OUTBREAKS]...")
@click.option("--within", type=click.IntRange(0, 3650), metavar="DAYS", help="An alert this soon catches one. [7]")
@click.option("--budget", callback=_alerts_a_week, help="Find the highest sensitivity that fits, such as 5/day.")
@click.option("--since", type=Day(), default="", help="Count alerts from this day.")
@click.option("--until", type=Day(), default="", help="Count alerts up to this day.")
@click.option("--weeks", is_flag=True, help="List the alerts of every week.")
@click.option("--apply", is_flag=True, help="Put the settings into force afterwards.")
@policy_options
@reading_options
def command(
    files: tuple[str, ...],
    within: int | None,
    budget: float | None,
    weeks: bool,
    apply: bool,
    reader: FileReader,
    **settings: Any,
) -> None:
    """Show how many alerts the stored documents would have raised, and which known outbreaks they would have caught.

    OUTBREAKS is a table with the columns condition (or disease), country and date. Nothing is changed without --apply.
    """
    client = connect("signals", *["ner"] * bool(files))
    outbreaks = list(_outbreaks(files, reader)) if files else []
    result = client.backtest(outbreaks, budget_alerts_a_week=budget, within_days=within, **settings)
    output.show_one(result, _summary(result))
    if not output.wants_json():
        _tables(result, weeks=weeks)
    if result.over_budget:
        raise click.ClickException("Even the lowest sensitivity is over the budget. Mute conditions, or allow more.")
    if apply:
        client.update_alert_policy(result.policy)
        output.note("These settings are now in force.")


def _outbreaks(files: tuple[str, ...], reader: FileReader) -> Iterator[dict[str, str]]:
    """The rows are read as documents whose text is the country, so that dates are understood as they are elsewhere."""
    chosen = dict(reader.options.columns)
    names = [chosen["text"]] if "text" in chosen else ["condition", "disease"]
    chosen["text"] = chosen.pop("place", "country")
    reader.options = dataclasses.replace(reader.options, columns=chosen)
    for document, row in reader.documents(files, dates="required", columns=names):
        if condition := next(filter(None, map(row.text, names)), ""):
            yield {"condition": condition, "country": document.text.strip(), "day": document.published[:10]}
        else:
            reader.reject(row, f"no {' or '.join(names)}")


def _summary(result: "BacktestResponse") -> dict[str, object]:
    checked = [each for each in result.outbreaks if not each.HasField("error")]
    busiest = max(result.weeks, key=lambda week: week.alerts, default=None)
    now = result.current_alerts_a_week
    return {
        "Days": f"{result.first_day} to {result.last_day}",
        **policy_fields(result.policy),
        "Alerts": f"{result.alerts:,}, in {result.alerting_signals:,} signals",
        "Alerts a week": f"{result.alerts_a_week:,.2f}" + f" ({now:,.2f} as set now)" * (now != result.alerts_a_week),
        "Busiest week": busiest and f"{busiest.alerts:,}, from {busiest.first_day}",
        "Rules": dict(result.detectors),
        "Caught": f"{result.caught:,} of {len(checked):,}" if result.outbreaks else "",
    }


def _tables(result: "BacktestResponse", *, weeks: bool) -> None:
    if result.outbreaks:
        output.say()
        output.show(
            result.outbreaks,
            {
                "Day": lambda each: each.outbreak.day,
                "Condition": lambda each: each.outbreak.condition,
                "Country": lambda each: each.outbreak.country,
                "Caught": lambda each: each.caught if each.HasField("caught") else "not checked",
                "Days to alert": lambda each: each.delay_days if each.alert_day else None,
                "Why": lambda each: each.reason or each.error.message,
            },
        )
    if weeks:
        output.say()
        output.show(result.weeks, {"Week from": lambda week: week.first_day, "Alerts": lambda week: week.alerts})
