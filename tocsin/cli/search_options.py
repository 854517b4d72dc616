"""What the commands that search share: the filter's options, and the display of counts."""

import difflib
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.options import Day, together

if TYPE_CHECKING:
    from tocsin.v1 import search_pb2 as pb

_BAR_WIDTH = 50
_ALL_VALUES = 10_000


_FILTER_OPTIONS = (
    click.option("--condition", multiple=True, help="Only this condition, by any name. May be repeated."),
    click.option("--country", multiple=True, help="Only this country, by name or code. May be repeated."),
    click.option("--since", type=Day(), default="", help="From this day on, such as 2024-03-14 or 30d."),
    click.option("--until", type=Day(), default="", help="Up to this day."),
    click.option("--where", multiple=True, metavar="FACET=VALUE", help="Such as host=animal. May be repeated."),
)
result_options = together(
    click.option("--sort", default="", metavar="COLUMN", help='Such as country, "deaths desc" or relevance.'),
    click.option("--limit", type=click.IntRange(0), default=50, help="The most results; 0 gives all. Default 50."),
    click.option("--facets", default="", metavar="A,B|all", help="Show counts by these facets, not the results."),
    click.option(
        "--histogram",
        type=click.Choice(["auto", "day", "week", "month", "year"]),
        help="Show counts over time, not the results.",
    ),
)


def query_command(function: Callable[..., Any]) -> click.Command:
    """Make a command with the argument QUERY, in which a word after one hyphen is an exclusion and not an option."""

    def check(context: click.Context, parameter: click.Parameter, words: tuple[str, ...]) -> tuple[str, ...]:
        if words == ("-h",):
            click.echo(context.get_help())
            context.exit()
        if unknown := next((word for word in words if re.match(r"--\w", word)), None):
            known = [name for option in context.command.params for name in option.opts]
            raise click.NoSuchOption(unknown, possibilities=difflib.get_close_matches(unknown, known), ctx=context)
        return words

    with_query = click.argument("query", nargs=-1, callback=check)(function)
    return click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})(with_query)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the filter's options. The command gets them, and its own `query` if it has one, as `search_filter`."""

    @functools.wraps(command)
    def with_filter(*arguments: Any, **given: Any) -> Any:
        from tocsin.client.search import search_filter

        query = given.pop("query", None) or ""
        chosen = search_filter(
            query if isinstance(query, str) else " ".join(query),
            **{name: given.pop(name) for name in ("condition", "country", "since", "until")},
        )
        for choice in given.pop("where"):
            facet, equals, value = choice.partition("=")
            if not equals:
                raise click.BadParameter(f"{choice!r} is not FACET=VALUE.", param_hint="--where")
            chosen.selections.add(facet=facet.strip(), values=[value.strip()])
        return command(*arguments, search_filter=chosen, **given)

    return together(*_FILTER_OPTIONS)(with_filter)


def services_for(chosen: "pb.SearchFilter") -> list[str]:
    return ["signals", "ner"] if chosen.query or chosen.conditions or chosen.countries else ["signals"]


def show_counts(search: Callable[..., Any], chosen: "pb.SearchFilter", facets: str, histogram: str, limit: int) -> None:
    """In JSON, a line for each facet and then one for each bar."""
    names = ["*" if name == "all" else name for name in facets.replace(",", " ").split()]
    size = limit or _ALL_VALUES
    page = search(chosen, facets=names, facet_size=size, histogram=histogram, zoom_histogram=True, page_size=1)
    summary = page.summary
    if output.wants_json():
        for item in (*summary.facets, *summary.histogram):
            output.print_json(item)
        return
    for facet in summary.facets:
        rows = [(value.count, value.label, f"{facet.name}={value.value}") for value in facet.values]
        output.table(["Count", facet.title + " (the commonest)" * facet.more, "--where"], rows)
        if rows:
            output.say()
    highest = max((bar.count for bar in summary.histogram), default=1)
    bars = [(bar.first_day, bar.count, "█" * -(-bar.count * _BAR_WIDTH // highest)) for bar in summary.histogram]
    output.table([summary.histogram_interval.capitalize(), "Count", ""], bars)
    output.note(f"{page.total:,} in all.")


def show_results(
    results: Iterable[Any], columns: Mapping[str, Callable[[Any], object]], *, limit: int, empty: str
) -> None:
    """`results` holds one more than `limit` if there are more."""
    remaining = iter(results)
    output.show(itertools.islice(remaining, limit or None), columns, empty=empty)
    if next(remaining, None) is not None:
        output.note(f"These are the first {limit:,}. --limit 0 gives all.")
