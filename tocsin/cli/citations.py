"""What the screening commands share: their options, reading citations, and showing a project."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader
from tocsin.cli.options import SEED, together
from tocsin.cli.output import optional
from tocsin_common.errors import InvalidArgument
from tocsin_common.yes_no import single_yes_no

review_options = together(
    click.option("--criteria", default="", metavar="TEXT", help="What is wanted. The ranking starts from it."),
    click.option("--recall", type=float, help="The share of relevant records to find before stopping. Default: 0.95."),
    click.option("--confidence", type=float, help="How sure that must be. Default: 0.95."),
    click.option("--seed", type=SEED, help="Seeds every random choice."),
)
import_options = together(
    click.option("--known", multiple=True, metavar="FILE", help="Papers that are known to be relevant."),
    click.option("--earlier", multiple=True, metavar="FILE", help="An earlier review, with its decisions in --label."),
    click.option("--label", default="", metavar="FIELD", help="A field with decisions, in FILES or --earlier."),
)


def read_citations(
    reader: FileReader, files: Sequence[str], known: Sequence[str], earlier: Sequence[str], label: str
) -> Iterator[Any]:
    """The results of the search, and then the prior papers."""
    if earlier and not label:
        raise click.UsageError("--earlier needs --label FIELD. For a list of included papers alone, use --known.")
    groups = [
        (role, reader.documents(names, dates="ignored", columns=[label] if label else []))
        for role, names in (("search", files), ("known", known), ("earlier", earlier))
        if names
    ]
    return _citations(reader, groups, label)


def _citations(reader: FileReader, groups: Sequence[tuple[str, Iterator[Any]]], label: str) -> Iterator[Any]:
    from tocsin.readers.citation_messages import to_citation

    labelled = False
    for role, rows in groups:
        for document, row in rows:
            citation = to_citation(document, row)
            try:
                included = role == "known" or (single_yes_no(row.strings(label, split=False)) if label else None)
            except InvalidArgument as error:
                reader.reject(row, error.message)
                continue
            labelled = labelled or row.column(label) is not None
            if included is not None:
                citation.included, citation.prior = included, role != "search"
            if included is not None or role == "search":
                yield citation
    if label and not labelled:
        raise InvalidArgument(f"No row has a field {label!r}.", reason="NO_SUCH_FIELD")


def advice(stopping: Any) -> str:
    return (
        f"{'may stop' if stopping.can_stop else 'go on'} ({int(100 * stopping.confidence)}% sure of the recall target)"
    )


def show_project(project: Any) -> None:
    """The counts for a PRISMA diagram, and how the stages and queues stand."""
    progress, options = project.progress, project.options
    fields = {
        "Project": project.name,
        "Criteria": project.criteria,
        "Identified": sum(progress.identified.values()),
        "From": progress.identified,
        "Duplicates removed": progress.duplicates,
        "Records": progress.records,
        "Included": progress.included,
        "Known, and not found by the search": progress.prior_included or None,
        "Target": f"{options.recall:.1%} recall, with {options.confidence:.1%} confidence",
        "Stopping": advice(progress.stopping),
        "Router": project.router,
    }
    output.show_one(project, fields)
    if output.wants_json():
        return
    output.say()
    output.table(
        ["Stage", "Records", "Included", "Excluded", "Not settled", "Conflicts", "Agreement", "Alpha", "Reasons"],
        (
            [
                *(one.name, one.records, one.included, one.excluded, one.records - one.included - one.excluded),
                *(one.conflicts, optional(one, "agreement"), optional(one, "alpha"), one.reasons),
            ]
            for one in progress.stages
        ),
    )
    if progress.queues:
        output.say()
        rows = ([one.name, one.expert, one.records, one.unread, advice(one.stopping)] for one in progress.queues)
        output.table(["Queue", "Expert", "Records", "Unread", "Stopping"], rows)
