"""Browse, rate, steer and reuse saved clusterings."""

from typing import Any

import click

from tocsin.cli import cluster_view, output
from tocsin.cli.answers import show_answers
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.options import comma_list, pairs
from tocsin.cli.output import optional
from tocsin.cli.session import connect


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the clusterings that `tocsin clusters --save NAME` has kept."""
    if ctx.invoked_subcommand:
        return
    columns = {
        "Name": lambda clustering: clustering.name,
        "Run": lambda clustering: clustering.run,
        "Documents": lambda clustering: clustering.documents,
        "Clusters": lambda clustering: clustering.clusters,
        "Cohesion": lambda clustering: clustering.cohesion,
        "Silhouette": lambda clustering: clustering.silhouette,
        "Fitted": lambda clustering: f"{clustering.run_time.ToDatetime():%Y-%m-%d}",
        "Needs rerun": lambda clustering: clustering.needs_rerun,
    }
    output.show(
        connect("topics").clusterings(), columns, empty="There are none. `tocsin clusters --save NAME` makes one."
    )


@command.command()
@click.argument("name")
@click.argument("cluster", required=False)
@cluster_view.pruning_option
def show(name: str, cluster: str | None, pruning: str) -> None:
    """List the clusters, or show one with its word clouds and representative sentences."""
    client = connect("topics")
    if cluster:
        cluster_view.show_cluster(client.get_cluster(name, cluster, pruning=pruning))
    else:
        cluster_view.show_clusters(client.clusters(name, pruning=pruning), client.clustering(name))


@command.command()
@click.argument("name")
@click.argument("cluster", default="")
def members(name: str, cluster: str) -> None:
    """List every document with its cluster, or those of one cluster."""
    columns = {
        "Number": lambda member: member.number,
        "Id": lambda member: member.id,
        "Cluster": lambda member: member.cluster,
        "Fit": lambda member: member.fit if member.cluster else None,
        "Day": lambda member: member.day,
        "Document": lambda member: member.error.message or member.headline,
    }
    output.show(connect("topics").cluster_members(name, cluster), columns)


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@reading_options
def assign(name: str, files: tuple[str, ...], reader: FileReader) -> None:
    """Say which cluster each document in FILES fits, without fitting again."""
    columns = {
        "Cluster": lambda result: result.cluster,
        "Name": lambda result: result.cluster_name or "(none)",
        "Probability": lambda result: result.probability or None,
    }
    show_answers(
        reader,
        files,
        lambda documents: connect().assign_clusters(documents, clustering=name),
        columns,
        dates="optional",
    )


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@click.option("--reference", required=True, metavar="FIELD", help="The field that holds each row's true group.")
@reading_options
def evaluate(name: str, files: tuple[str, ...], reference: str, reader: FileReader) -> None:
    """Score the clusters against the true groups in FILES, whose rows are matched by id."""
    identifier = reader.options.columns.get("id", "id")
    groups = {row.text(identifier): row.text(reference) for row in reader.rows(files, columns=[identifier, reference])}
    cluster_view.show_agreement(connect("topics").evaluate_clustering(name, groups))


@command.command()
@click.argument("name")
@cluster_view.fitting_options
@click.option("--restore", multiple=True, metavar="A,B", callback=comma_list, help="Terms to stop removing or merging.")
def edit(name: str, **changes: Any) -> None:
    """Remove or merge terms, or change other settings. Word clouds follow at once, and clusters at `rerun`."""
    clustering = connect("topics").update_clustering(name, **changes)
    settings = clustering.settings
    fields = {
        "Method": settings.method,
        "Clusters": settings.clusters or "picked by Tocsin",
        "Pruning": cluster_view.pruning_name(settings.pruning),
        "Removed": settings.removed_terms,
        "Merged": [f"{term}={target}" for term, target in sorted(settings.merged_terms.items())],
        "Needs rerun": clustering.needs_rerun,
    }
    output.show_one(clustering, fields)


@command.command()
@click.argument("name")
def rerun(name: str) -> None:
    """Fit again under the present settings, repeating the search if there is one."""
    client = connect("topics")
    with output.progress("Clustering") as progress:
        clustering = client.rerun_clustering(name, progress=progress)
    cluster_view.show_clusters(client.clusters(name), clustering)


@command.command()
@click.argument("name")
@click.argument("cluster")
@click.option("--clarity", type=click.IntRange(1, 5), help="From 1 (confusing) to 5 (clear).")
@click.option("--fit", multiple=True, metavar="NUMBER=FIT", callback=pairs, help="A document's fit, from 1 to 5.")
@click.option("--keywords", multiple=True, metavar="A,B", callback=comma_list, help="Words that describe the cluster.")
@click.option("--better-cloud", type=click.Choice(["terms", "entities"]), help="The cloud that describes it better.")
@click.option("--remark", default="")
@cluster_view.pruning_option
def rate(name: str, cluster: str, fit: dict[str, str], **answers: Any) -> None:
    """Say how clear a cluster is, and how well its documents fit."""
    number, scale = click.IntRange(1, 2**31 - 1), click.IntRange(1, 5)
    fits = {number(document.lstrip("#")): scale(answer) for document, answer in fit.items()}
    output.show_one(connect("topics").rate_cluster(name, cluster, fits=fits, **answers))


@command.command()
@click.argument("name")
@click.option("--each", is_flag=True, help="List every rating, not their summary.")
def ratings(name: str, each: bool) -> None:
    """Sum up the ratings by run and pruning."""
    client, empty = connect("topics"), "Nobody has rated a cluster yet."
    columns: dict[str, Any] = {
        "Run": lambda one: one.run,
        "Pruning": lambda one: cluster_view.pruning_name(one.pruning),
    }
    if each:
        columns |= {
            "Cluster": lambda rating: f"{rating.cluster}. {rating.cluster_name}",
            "User": lambda rating: rating.user,
            "Clarity": lambda rating: rating.clarity or None,
            "Fits": lambda rating: [f"{number}={fit}" for number, fit in sorted(rating.fits.items())],
            "Keywords": lambda rating: rating.keywords,
            "Remark": lambda rating: rating.remark,
        }
        output.show(client.cluster_ratings(name), columns, empty=empty)
        return
    columns |= {
        "Ratings": lambda summary: summary.ratings,
        "Clarity": lambda summary: optional(summary, "clarity"),
        "Fit": lambda summary: optional(summary, "fit"),
        "Agreement": lambda summary: optional(summary, "agreement"),
        "Better cloud": lambda summary: dict(summary.better_clouds),
    }
    output.show(client.cluster_rating_summaries(name), columns, empty=empty)


@command.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a clustering with its ratings."""
    connect("topics").delete_clustering(name)
    output.show_one({"deleted": name})
