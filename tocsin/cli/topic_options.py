"""What the commands for clusters, topic models and tags share: their input, their options and their results."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader
from tocsin.cli.labels import opening
from tocsin.cli.search_options import filter_options

if TYPE_CHECKING:
    from tocsin.v1.search_pb2 import SearchFilter


def stored_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that choose stored documents in place of files. They come as `stored` and `search_filter`."""
    command = click.option("--search", "query", default="", metavar="QUERY", help="The stored documents that match.")(
        filter_options(command)
    )
    return click.option("--stored", is_flag=True, help="All stored documents, or those that the filters leave.")(
        command
    )


def uses_index(files: tuple[str, ...], stored: bool, search_filter: "SearchFilter") -> bool:
    searching = stored or bool(search_filter.ByteSize())
    if searching == bool(files):
        raise click.UsageError("Give either FILES, or stored documents with --stored, --search or a filter.")
    return searching


def comma_list(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    """The callback of an option that may be repeated, or given a list with commas."""
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def pairs(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """The callback of such an option whose items are A=B."""
    found = {}
    for item in comma_list(context, parameter, values):
        one, _, other = map(str.strip, item.partition("="))
        if not (one and other):
            raise click.BadParameter(f"{item!r} is not {parameter.metavar}.")
        found[one] = other
    return found


def block_option(text: str) -> Callable[..., Any]:
    return click.option("--block", "blocked", multiple=True, metavar="A,B", callback=comma_list, help=text)


def show_answers(
    reader: FileReader,
    files: tuple[str, ...],
    answer: Callable[[Iterator[Any]], Iterable[Any]],
    columns: Mapping[str, Callable[[Any], object]],
    *,
    dates: Any = "ignored",
) -> None:
    """Print a service's answer for each document in the files, and report the rows that it refused."""
    answered = reader.answered(reader.documents(files, dates=dates), answer)
    if output.wants_json():
        output.show((result for result, _, _ in answered), {})
    else:
        cells = (
            [result.id, *(cell(result) for cell in columns.values()), opening(document)]
            for result, document, _ in answered
        )
        output.table(["Id", *columns, "Document"], cells)


tagger_method_option = click.option(
    "--method",
    type=click.Choice(["stacked", "stacked-embeddings", "vectors-constant", "vectors-per-tag"]),
    default="stacked",
    show_default=True,
    help="How the tagger learns.",
)
