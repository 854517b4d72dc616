"""Search the stored documents, dropped ones too."""

from typing import TYPE_CHECKING

import click

from tocsin.cli import search_options
from tocsin.cli.session import connect

if TYPE_CHECKING:
    from tocsin.v1.search_pb2 import DocumentHit, SearchFilter


@search_options.query_command
@search_options.filter_options
@search_options.result_options
@click.option("--whole", is_flag=True, help="With --json, give each document's text and analysis.")
def command(
    search_filter: "SearchFilter", sort: str, limit: int, facets: str, histogram: str | None, whole: bool
) -> None:
    """List documents, the latest first. QUERY is as for `tocsin signals`."""
    from tocsin.cli import output

    client = connect(*search_options.services_for(search_filter))
    if facets or histogram:
        search_options.show_counts(client.search_documents, search_filter, facets, histogram or "", limit)
        return
    search_options.show_results(
        client.documents(search_filter, order_by=sort, limit=limit and limit + 1, whole=whole and output.wants_json()),
        {
            "Day": lambda hit: hit.day,
            "Source": lambda hit: hit.source.name,
            "Id": lambda hit: hit.id or hit.key,
            "Document": _text,
        },
        limit=limit,
        empty="No document matches.",
    )


def _text(hit: "DocumentHit") -> str:
    headline, passage = (" ".join(part.text.split()) for part in (hit.headline, hit.passage))
    if headline.removesuffix("…") in passage:
        return passage
    return f"{headline}\n{passage}" if hit.passage.matches else headline
