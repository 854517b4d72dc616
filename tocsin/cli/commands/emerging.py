"""Show growing clusters of reports that match no signal."""

import click

from tocsin.cli import output
from tocsin.cli.cluster_view import show_cluster
from tocsin.cli.options import Day
from tocsin.cli.session import connect


@click.command()
@click.option("--day", type=Day(), default="", help="The window's last day. Default: that of the latest document.")
@click.option("--last", is_flag=True, help="Show what the last look found, without looking again.")
def command(day: str, last: bool) -> None:
    """Cluster the relevant documents of the latest weeks, and show the clusters that are growing but that no signal of
    a named disease covers, such as a set of symptoms with no disease name."""
    if day and last:
        raise click.UsageError("Give --day or --last, not both.")
    client = connect("topics")
    if not last:
        with output.progress("Clustering") as progress:
            found = client.find_emerging_clusters(day, progress=progress)
        output.note(f"{found.documents:,} relevant documents from {found.filter.since} to {found.filter.until}.")
    clusters = client.emerging_clusters()
    for cluster in clusters:
        show_cluster(cluster)
    if not clusters:
        output.note("No cluster is emerging.")
