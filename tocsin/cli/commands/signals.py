"""Search the signals, or show one with its evidence."""

from typing import TYPE_CHECKING

import click

from tocsin.cli import search_options
from tocsin.cli.output import optional
from tocsin.cli.session import connect

if TYPE_CHECKING:
    from tocsin.v1.search_pb2 import SearchFilter


@search_options.query_command
@search_options.filter_options
@click.option("--alerted", is_flag=True, help="Only signals with an alert: since --since, if that is given.")
@search_options.result_options
@click.option("--id", "signal_id", default="", help="Show this signal, with the sentences behind it.")
@click.option("--stories", type=click.IntRange(0), default=10, help="With --id, how many stories; 0 gives all.")
def command(
    search_filter: "SearchFilter",
    alerted: bool,
    sort: str,
    limit: int,
    facets: str,
    histogram: str | None,
    signal_id: str,
    stories: int,
) -> None:
    """List signals: those that alerted first, the latest on top.

    QUERY takes words, "phrases", -exclusions, OR and facet:value. Conditions and countries go by any of their names.
    Keep a phrase's quotes from the shell, as in: tocsin signals '"bird flu" -vaccine'
    """
    from tocsin.cli.signal_view import show_signal, totals_not_of_people
    from tocsin_common.enums import enum_word

    if signal_id:
        show_signal(connect("signals"), signal_id, stories=stories)
        return
    if alerted:
        search_filter.alerted_since = search_filter.since or "0001-01-01"
    client = connect(*search_options.services_for(search_filter))
    if facets or histogram:
        search_options.show_counts(client.search_signals, search_filter, facets, histogram or "", limit)
        return
    search_options.show_results(
        client.signals(search_filter, order_by=sort, limit=limit and limit + 1),
        {
            "Id": lambda signal: signal.id,
            "Condition": lambda signal: signal.condition,
            "Place": lambda signal: ", ".join(filter(None, (signal.region, signal.country_name))) or "unknown",
            "First day": lambda signal: signal.first_day,
            "Last day": lambda signal: signal.last_day,
            "Stories": lambda signal: signal.stories,
            "Cases": lambda signal: optional(signal, "cases"),
            "Deaths": lambda signal: optional(signal, "deaths"),
            "Counted": totals_not_of_people,
            "Alerts": lambda signal: len(signal.alert_days) or None,
            "Priority": lambda signal: enum_word(signal, "priority"),
            "Status": lambda signal: enum_word(signal, "status"),
        },
        limit=limit,
        empty="No signal matches." if search_filter.ByteSize() else "There are no signals yet. Try `tocsin ingest`.",
    )
