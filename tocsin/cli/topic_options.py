"""What the commands for clusters, topic models and tags share: their input and their options."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli.options import comma_list, together
from tocsin.cli.search_options import filter_options

if TYPE_CHECKING:
    from tocsin.v1.search_pb2 import SearchFilter


# They choose stored documents in place of files, and come as `stored` and `search_filter`.
stored_options = together(
    click.option("--stored", is_flag=True, help="All stored documents, or those that the filters leave."),
    click.option("--search", "query", default="", metavar="QUERY", help="The stored documents that match."),
    filter_options,
)


def uses_index(files: tuple[str, ...], stored: bool, search_filter: "SearchFilter") -> bool:
    searching = stored or bool(search_filter.ByteSize())
    if searching == bool(files):
        raise click.UsageError("Give either FILES, or stored documents with --stored, --search or a filter.")
    return searching


def block_option(text: str) -> Callable[..., Any]:
    return click.option("--block", "blocked", multiple=True, metavar="A,B", callback=comma_list, help=text)


tagger_method_option = click.option(
    "--method",
    type=click.Choice(["stacked", "stacked-embeddings", "vectors-constant", "vectors-per-tag"]),
    default="stacked",
    show_default=True,
    help="How the tagger learns.",
)
