"""Group documents into events."""

from collections.abc import Iterator
from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.cluster_view import fitting_options, show_agreement, show_clusters
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect
from tocsin.cli.topic_options import stored_options, uses_index


@click.command()
@click.argument("files", nargs=-1)
@click.option("--save", default="", metavar="NAME", help="Keep the result, for `tocsin clusterings` and the console.")
@click.option(
    "--reference", default="", metavar="FIELD", help="Score the result against the true groups in this field."
)
@fitting_options
@stored_options
@reading_options
def command(
    files: tuple[str, ...],
    save: str,
    reference: str,
    stored: bool,
    search_filter: Any,
    reader: FileReader,
    remove: list[str],
    merge: dict[str, str],
    **settings: Any,
) -> None:
    """Cluster FILES, or stored documents, and list the clusters. With --json, list each document's cluster."""
    groups: list[str] = []

    def documents(rows: Iterator[tuple[Any, Any]]) -> Iterator[Any]:
        for item, _ in rows:
            groups.append(", ".join(item.labels) if reference else "")
            yield item.document if reference else item

    if uses_index(files, stored, search_filter):
        if reference:
            raise click.UsageError("--reference needs FILES. For stored documents, use `tocsin clusterings evaluate`.")
        source = search_filter
    else:
        source = documents(reader.examples(files, reference, split=False) if reference else reader.documents(files))
    client = connect("topics")
    with output.progress("Clustering") as progress:
        clustering = client.cluster(
            source, name=save, removed_terms=remove, merged_terms=merge, progress=progress, **settings
        )
    try:
        if reference:
            show_agreement(client.evaluate_clustering(clustering.name, groups))
        elif output.wants_json():
            output.show(client.cluster_members(clustering.name), {})
        else:
            show_clusters(client.clusters(clustering.name), clustering)
    finally:
        if not save:
            client.delete_clustering(clustering.name)
