"""Clusters on the command line."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.options import SEED, comma_list, pairs, together

if TYPE_CHECKING:
    from tocsin.v1 import clusters_pb2 as pb

pruning_option = click.option(
    "--pruning",
    type=click.Choice(["HH", "HL", "LH", "none"], case_sensitive=False),
    callback=lambda context, parameter, value: value or "",
    help="Show the high or low quartile of clusters, then of their documents. Default: HH.",
)


# The options `method`, `clusters`, `restarts`, `seed`, `remove`, `merge` and `pruning`.
fitting_options = together(
    click.option("--method", type=click.Choice(["events", "thesis"]), help="Default: events."),
    click.option("--clusters", type=click.IntRange(0, 5000), help="The most clusters. Default 0: Tocsin picks."),
    click.option("--restarts", type=click.IntRange(1, 100), help="How many times to start afresh. Default 3."),
    click.option("--seed", type=SEED, help="Fixes the random choices. Default 0."),
    click.option("--remove", multiple=True, metavar="A,B", callback=comma_list, help="Terms to ignore."),
    click.option("--merge", multiple=True, metavar="TERM=OTHER", callback=pairs, help="Count a term as another."),
    pruning_option,
)


def pruning_name(pruning: int) -> str:
    return ("", "HH", "HL", "LH", "none")[pruning]


def show_clusters(clusters: Iterable["pb.Cluster"], clustering: "pb.Clustering") -> None:
    shown = list(clusters)
    columns: dict[str, Callable[[Any], object]] = {
        "Cluster": lambda cluster: cluster.id,
        "Name": lambda cluster: cluster.name,
        "Documents": lambda cluster: cluster.documents,
        "From": lambda cluster: cluster.first_day,
        "To": lambda cluster: cluster.last_day,
        "Cohesion": lambda cluster: cluster.cohesion,
        "Silhouette": lambda cluster: cluster.silhouette,
        "Terms": lambda cluster: [term.text for term in cluster.terms[:6]],
    }
    output.show(shown, columns)
    output.note(
        f"{clustering.documents:,} documents: {clustering.unassigned:,} fit no cluster, "
        + f"and the rest form {clustering.clusters:,}."
        + f" Pruning leaves {len(shown):,}; --pruning none shows all." * (len(shown) < clustering.clusters)
    )


def show_cluster(cluster: "pb.Cluster") -> None:
    """One cluster in full, as the thesis showed them to practitioners."""
    if output.wants_json():
        output.print_json(cluster)
        return
    output.say(f"{cluster.id}. {cluster.name}", bold=True)
    fields = {
        "Documents": cluster.documents,
        "Days": f"{cluster.first_day} to {cluster.last_day}" if cluster.first_day else "",
        "Growth": f"{cluster.growth.recent} recent documents, where {cluster.growth.expected:.1f} were expected"
        * cluster.HasField("growth"),
        "Cohesion": cluster.cohesion,
        "Silhouette": cluster.silhouette,
        "Terms": [f"{term.text} {term.count}" for term in cluster.terms[:20]],
        "Entities": [f"{term.text} {term.count}" for term in cluster.entities[:20]],
    }
    output.show_one(cluster, fields)
    for sample in cluster.samples:
        output.say(f"\n  #{sample.number}  {sample.day}  {sample.headline}")
        for sentence in sample.sentences:
            if sentence != sample.headline:
                output.say(f"      {sentence}")
    output.say()


def show_agreement(result: "pb.EvaluateClusteringResponse") -> None:
    if output.wants_json():
        output.print_json(result)
        return
    measures = {"Links (5.1, 5.2)": result.links, "B-cubed": result.b_cubed}
    output.table(
        ["Measure", "Precision", "Recall", "F1"], [(name, m.precision, m.recall, m.f1) for name, m in measures.items()]
    )
    output.note(f"{result.documents:,} documents, in {result.groups:,} true groups and {result.clusters:,} clusters.")
