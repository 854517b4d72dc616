"""Train a relevance filter on labelled documents, a labelling task, or outbreak reports."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.labels import embeddings_option, file_names, plain_documents, yes_no_examples
from tocsin.cli.session import connect

_METHODS = ["words", "sentences", "tree-kernel", "xlabel-precision", "xlabel-recall"]
_COUNT = click.IntRange(1, 1_000_000)


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1)
@click.option("--label", default="", metavar="FIELD", help="The field that says yes or no, true or false, 1 or 0.")
@click.option("--task", default="", metavar="NAME", help="Train on this labelling task, in place of FILES.")
@click.option("--method", type=click.Choice(_METHODS), default="words", show_default=True)
@embeddings_option
@click.option("--features", default="", metavar="LIST", help="Tree kernels: any of pos, dep, vec. Default: pos,vec.")
@click.option("--kernel", type=click.Choice(["subset-tree", "subtree"]), help="Tree kernels. Default: subset-tree.")
@click.option("--reports", multiple=True, metavar="FILE", help="xLabel: outbreak reports to take weak labels from.")
@click.option("--top-sentences", type=_COUNT, help="xLabel: the first sentences that count as relevant. Default: 2.")
@click.option("--weak-labels", type=_COUNT, help="xLabel: how many to start from. Default: 1000.")
@click.option("--min-characters", type=_COUNT, help="xLabel: the shortest weakly labelled sentence. Default: 12.")
@click.option("--max-characters", type=_COUNT, help="xLabel: the longest. Default: 500.")
@click.option("--rounds", type=click.IntRange(0, 20), help="xLabel: rounds of self-training. Default: 3.")
@reading_options
def command(
    name: str,
    files: tuple[str, ...],
    label: str,
    task: str,
    features: str,
    reports: tuple[str, ...],
    reader: FileReader,
    **options: Any,
) -> None:
    """Train the filter NAME and make it the active version. Naming it news or posts puts it to use in ingestion.

    The xLabel methods need no labels: they learn from --reports, then adapt to the text in FILES.
    """
    weak = options["method"].startswith("xlabel")
    if weak != bool(reports) or (weak and (label or task)):
        raise click.UsageError("The xLabel methods take --reports and no labels; the other methods take no --reports.")
    if not weak and (bool(task) == bool(files) or bool(files) != bool(label)):
        raise click.UsageError("Give FILES with --label FIELD, or else --task NAME.")
    examples = plain_documents(reader, files) if weak else yes_no_examples(reader, files, label)
    with output.progress("Training") as progress:
        model = connect().train_filter(
            name,
            examples,
            task=task,
            reports=plain_documents(reader, reports),
            data=file_names([*reports, *files]),
            progress=progress,
            features=features.replace("+", " ").replace(",", " ").split(),
            **options,
        )
    output.show_one(model)
