"""Train a coder on notes and their ICD-9-CM codes, or on any tree of labels."""

from collections.abc import Iterator
from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.coded_notes import CodedNotes, coded_notes_options
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.labels import file_names
from tocsin.cli.options import SEED
from tocsin.cli.session import connect

_NUMBER = click.IntRange(1, 2**31 - 1)


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@coded_notes_options
@click.option("--tree", default="", metavar="FILE", help="Rows of id, parent and optionally title, in place of ICD-9.")
@click.option("--method", type=click.Choice(["stack", "hslda", "slda", "lda"]), default="stack", show_default=True)
@click.option("--min-notes", type=_NUMBER, help="Leave out words in fewer notes, as they may be names. Default: 5.")
@click.option("--seed", type=SEED, help="The same seed gives the same model.")
@click.option("--topics", type=_NUMBER, help="Topic methods: the number of topics. Default: 192.")
@click.option("--sweeps", type=_NUMBER, help="Topic methods: Gibbs sweeps of each chain. Default: 40.")
@click.option("--chains", type=_NUMBER, help="Topic methods: chains to average. Default: 4.")
@click.option("--mu", type=float, help="Topic methods: the prior mean of the regression weights. Default: -1.6.")
@click.option("--sigma", type=float, help="Topic methods: their prior variance. Default: 25.")
@click.option("--absent-unobserved", is_flag=True, help="Topic methods: an absent code is unknown, as in the paper.")
@reading_options
def command(
    name: str, files: tuple[str, ...], notes: CodedNotes, tree: str, reader: FileReader, **options: Any
) -> None:
    """Train the coder NAME on the notes in FILES, and make it the active version.

    \b
    tocsin train coder ward notes.csv --label codes
    tocsin train coder mimic NOTEEVENTS.csv --codes DIAGNOSES_ICD.csv --join HADM_ID --label ICD9_CODE

    The text is deleted when training ends. The model keeps no passage, and no word that is in only a few notes.
    """
    nodes = list(_tree_nodes(reader, tree)) if tree else []
    examples = (example for example, _ in notes.read(reader, files))
    with output.progress("Training") as progress:
        trained = connect().train_coder(
            name, examples, tree=nodes, data=file_names(files), progress=progress, **options
        )
    for warning in trained.warnings:
        output.note(warning)
    output.show_one(trained.model)


def _tree_nodes(reader: FileReader, file: str) -> Iterator[Any]:
    from tocsin.v1.icd9_pb2 import LabelNode
    from tocsin_common.errors import InvalidArgument

    has_parents = False
    for row in reader.rows([file], columns=["id", "parent"]):
        if not row.text("id"):
            raise InvalidArgument(f"{row.where}: a row of the tree needs an id.", reason="BAD_TREE")
        has_parents = has_parents or row.column("parent") is not None
        yield LabelNode(id=row.text("id"), parent=row.text("parent"), title=row.text("title"))
    if not has_parents:
        raise InvalidArgument(f"{file} has no field 'parent'.", reason="BAD_TREE")
