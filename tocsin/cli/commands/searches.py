"""Save searches, and be told of their new alerts."""

from typing import TYPE_CHECKING

import click

from tocsin.cli import output, search_options
from tocsin.cli.session import connect
from tocsin_common.rpc.messages import to_json

if TYPE_CHECKING:
    from tocsin.v1.search_pb2 import SearchFilter


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the saved searches. Their notifications go out while `tocsin up` runs."""
    if ctx.invoked_subcommand:
        return
    output.show(
        connect("signals").saved_searches(),
        {
            "Name": lambda search: search.name,
            "Search": lambda search: to_json(search.filter) or "everything",
            "Receivers": lambda search: list(filter(None, (search.webhook_url, *search.emails))),
            "Waiting": lambda search: search.waiting,
            "Problem": lambda search: search.problem,
        },
        empty="There are no saved searches. Try `tocsin searches save`.",
    )


@command.command()
@click.argument("name")
@click.argument("query", nargs=-1)
@search_options.filter_options
@click.option("--webhook", default="", metavar="URL", help="POST each new alert here, signed.")
@click.option("--email", multiple=True, metavar="ADDRESS", help="Mail each new alert here. May be repeated.")
def save(name: str, search_filter: "SearchFilter", webhook: str, email: tuple[str, ...]) -> None:
    """Save a search for signals under NAME. A webhook's secret is shown this once."""
    saved = connect("signals").save_search(name, search_filter, webhook=webhook, emails=email)
    output.show_one(saved, {"Saved": saved.name, "Webhook secret": saved.webhook_secret})


@command.command()
@click.argument("name")
def test(name: str) -> None:
    """Send a test message to each of a search's receivers."""
    output.show_one({"delivered": connect("signals").test_saved_search(name)})


@command.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a saved search, and its notifications that are still waiting."""
    connect("signals").delete_saved_search(name)
