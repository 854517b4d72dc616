"""Add, list and poll the feeds that keep Tocsin fed."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.options import Day, together
from tocsin.cli.session import connect
from tocsin_common.enums import enum_word

if TYPE_CHECKING:
    from tocsin.client import Client
    from tocsin.v1.sources_pb2 import AddedSource, PolledSource, PollSourcesResponse

_KINDS = click.Choice(["official", "news", "posts"], case_sensitive=False)
_UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}


def _seconds(_: click.Context, __: click.Parameter, value: str | None) -> int | None:
    if value is None:
        return None
    if not (match := re.fullmatch(r"([1-9]\d{0,3}) ?([smhd])", value.strip().lower())):
        raise click.BadParameter("write a number and a unit, such as 15m, 2h or 1d.")
    return int(match[1]) * _UNITS[match[2]]


_source_options = together(
    click.option("--kind", type=_KINDS, help="The kind of publisher. Default: news."),
    click.option("--country", metavar="CC", help="The country that it mostly reports on."),
    click.option("--every", "interval_seconds", metavar="TIME", callback=_seconds, help="Default: 30m."),
    click.option("--since", type=Day(), help="Take items from this day on, back-filling from an archive."),
    click.option("--summaries-only/--pages", default=None, help="Whether to leave the pages behind summaries."),
)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the sources with their health. They are polled while `tocsin up` runs, or by `tocsin sources poll`."""
    if not ctx.invoked_subcommand:
        ctx.invoke(list_)


@command.command("list")
@click.option("--warnings", is_flag=True, help="Only those that need attention.")
def list_(warnings: bool) -> None:
    """List the sources with their health."""
    output.show(
        connect("ingest").sources(only_with_warning=warnings),
        {
            "Source": lambda source: source.name,
            "Kind": lambda source: enum_word(source, "kind"),
            "Every": lambda source: _span(source.interval_seconds),
            "Health": lambda source: enum_word(source.status, "health"),
            "Last success": lambda source: _when(source.status.last_success_time),
            "Newest item": lambda source: _when(source.status.last_item_time),
            "Documents": lambda source: source.status.documents,
            "Warning": lambda source: source.status.warning,
        },
        empty="No source needs attention." if warnings else "There are no sources. `tocsin sources starter` adds some.",
    )


@command.command()
@click.argument("url")
@click.option("--name", help="Its name in signals and commands. Default: from the address.")
@click.option("--paused", is_flag=True, help="Do not poll it yet.")
@_source_options
def add(url: str, **options: Any) -> None:
    """Add an RSS, Atom or RDF feed, or WHO's Disease Outbreak News API."""
    client = connect("ingest")
    _show(client.add_source(url, **_given(options)))
    _say_what_next(client)


@command.command()
@click.option("--country", default="", help="Limit the news searches to this country.")
@click.option("--kind", "kinds", type=_KINDS, multiple=True, help="Only sources of this kind. May be repeated.")
@click.option("--mastodon-server", default="", metavar="HOST", help="Default: mastodon.social.")
@click.option("--dry-run", is_flag=True, help="Only list what would be added.")
def starter(**options: Any) -> None:
    """Add a starter set: WHO, ECDC and CDC, Mastodon tags, and news searches by the GDELT Project."""
    client = connect()
    _show_added(client.add_starter_sources(**options), "would be added" if options["dry_run"] else "added")
    if not options["dry_run"]:
        _say_what_next(client)


@command.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--paused", is_flag=True, help="Do not poll them yet.")
@_source_options
def import_(file: IO[bytes], **options: Any) -> None:
    """Add the feeds in a feed reader's OPML export."""
    client = connect("ingest")
    results = client.import_sources(file.read(), **_given(options))
    _show_added(results, "added")
    if all(result.HasField("error") for result in results):
        raise click.ClickException("No feed could be added.")
    _say_what_next(client)


@command.command()
@click.argument("name")
def show(name: str) -> None:
    """Show a source, with its last success and last error."""
    _show(connect("ingest").source(name))


@command.command()
@click.argument("name")
@click.option("--url", help="Its new address.")
@click.option("--title")
@_source_options
def update(name: str, **options: Any) -> None:
    """Change a source. An earlier --since back-fills it."""
    _show(connect("ingest").update_source(name, **_given(options)))


@command.command()
@click.argument("names", nargs=-1, required=True)
def pause(names: tuple[str, ...]) -> None:
    """Suspend the polling of sources."""
    _set_paused(names, True)


@command.command()
@click.argument("names", nargs=-1, required=True)
def resume(names: tuple[str, ...]) -> None:
    """Poll paused sources again."""
    _set_paused(names, False)


@command.command()
@click.argument("names", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> None:
    """Remove sources. Their documents stay."""
    client = connect("ingest")
    for name in names:
        client.remove_source(name)
        output.show_one({"removed": name})


@command.command()
@click.argument("names", nargs=-1)
def poll(names: tuple[str, ...]) -> None:
    """Poll the named sources, or all, now. Exits with 1 if one failed."""
    failed = []

    def results() -> Iterator[PollSourcesResponse]:
        with output.progress("Polling") as advance:
            for done, result in enumerate(connect().poll_each_source(*names), 1):
                advance(done / result.total_sources, "")
                if result.HasField("error"):
                    failed.append(result.source.name)
                yield result

    output.show(
        results(),
        {
            "Source": lambda result: result.source.name,
            "New": lambda result: result.accepted,
            "Updated": lambda result: result.updated,
            "Rejected": lambda result: result.rejected,
            "Problem": lambda result: result.error.message or result.rejection or result.source.status.warning,
        },
        empty="There are no sources to poll. `tocsin sources starter` adds some.",
    )
    if failed:
        raise click.exceptions.Exit(1)


def _set_paused(names: tuple[str, ...], paused: bool) -> None:
    client = connect("ingest")
    output.show(
        (client.update_source(name, paused=paused) for name in names),
        {"Source": lambda source: source.name, "Health": lambda source: enum_word(source.status, "health")},
    )


def _show(source: PolledSource) -> None:
    status = source.status
    output.show_one(
        source,
        {
            "Name": source.name,
            "Title": source.title,
            "Address": source.url,
            "Kind": enum_word(source, "kind"),
            "Country": source.country,
            "Every": _span(source.interval_seconds),
            "Since": source.since,
            "Health": enum_word(status, "health"),
            "Warning": status.warning if status.warning != status.last_error else "",
            "Last success": _when(status.last_success_time),
            "Last error": status.last_error and f"{_when(status.last_error_time)}: {status.last_error}",
            "Next poll": _when(status.next_poll_time) if status.next_poll_time.seconds > time.time() else "",
            "Newest item": _when(status.last_item_time),
            "Documents": status.documents,
            "Pages to fetch": status.pending_pages or None,
        },
    )


def _show_added(results: list[AddedSource], verb: str) -> None:
    output.show(
        results,
        {
            "Source": lambda result: result.source.name or result.source.url,
            "Title": lambda result: result.source.title,
            "Result": lambda result: result.error.message or ("already there" if result.existed else verb),
        },
    )


def _say_what_next(client: Client) -> None:
    if not client.server:
        output.note("Nothing has been fetched. `tocsin sources poll` fetches once, and `tocsin up` keeps polling.")


def _span(seconds: int) -> str:
    return next(f"{seconds // size}{unit}" for unit, size in _UNITS.items() if seconds % size == 0)


def _when(timestamp: Any) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp.seconds)) if timestamp.seconds else ""
