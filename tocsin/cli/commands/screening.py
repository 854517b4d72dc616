"""Screen the results of a literature search, the likeliest first."""

from pathlib import Path
from typing import Any

import click

from tocsin.cli import labels, output
from tocsin.cli.citations import advice, import_options, read_citations, review_options, show_project
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.options import refuse_to_overwrite
from tocsin.cli.output import opening, optional
from tocsin.cli.session import connect

_STAGES = ["title", "abstract", "full-text"]
_VERDICTS = {"include": True, "exclude": False, "unsure": None}
_SHOWN_CHARACTERS = 5000
_stage_option = click.option("--stage", type=click.Choice(_STAGES), help="Default: the project's first.")
_queue_option = click.option("--queue", default="", metavar="DOMAIN", help="Or * for all records. Default: your own.")
_random_option = click.option("--random", is_flag=True, help="Draw at random, in place of the likeliest.")
_status_option = click.option(
    "--status",
    type=click.Choice(["undecided", "waiting", "included", "excluded", "conflict"]),
    help="Only such records.",
)


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the screening projects. Make one with `create`, work on it with `start`, and end with `export`."""
    if not ctx.invoked_subcommand:
        columns = {
            "Project": lambda project: project.name,
            "Records": lambda project: project.progress.records,
            "Screened": lambda project: project.progress.stages[0].included + project.progress.stages[0].excluded,
            "Included": lambda project: project.progress.included,
            "Stopping": lambda project: advice(project.progress.stopping),
        }
        output.show(
            connect().screening_projects(), columns, empty="There is no project yet: see `tocsin screening create`."
        )


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@import_options
@click.option("--stages", default="", metavar="LIST", help="Any of title, abstract, full-text. Default: the last two.")
@click.option("--votes", type=click.IntRange(1, 9), help="How many people must decide each record. Default: 1.")
@review_options
@reading_options
def create(
    name: str,
    files: tuple[str, ...],
    known: tuple[str, ...],
    earlier: tuple[str, ...],
    label: str,
    stages: str,
    reader: FileReader,
    **options: Any,
) -> None:
    """Make the project NAME from citation FILES. Duplicates among them are decided once."""
    citations, names = read_citations(reader, files, known, earlier, label), stages.lower().replace(",", " ").split()
    with output.progress("Importing") as progress:
        project = connect().create_screening_project(name, citations, stages=names, progress=progress, **options)
    show_project(project)


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1)
@import_options
@reading_options
def add(
    name: str, files: tuple[str, ...], known: tuple[str, ...], earlier: tuple[str, ...], label: str, reader: FileReader
) -> None:
    """Add citations to a project. The decisions so far stand."""
    if not (files or known or earlier):
        raise click.UsageError("Give FILES, --known FILE or --earlier FILE.")
    citations = read_citations(reader, files, known, earlier, label)
    with output.progress("Importing") as progress:
        project = connect().add_citations(name, citations, progress=progress)
    show_project(project)


@command.command()
@click.argument("name")
@click.argument("router", default="")
@click.option("--expert", "experts", multiple=True, metavar="DOMAIN=USER", help="Whose queue a domain is.")
@click.option("--teach", is_flag=True, help="First teach the router what the experts have included or sent on.")
def route(name: str, router: str, experts: tuple[str, ...], teach: bool) -> None:
    """Give each domain of ROUTER its own queue. Without ROUTER, sort again with the project's."""
    if not all("=" in expert for expert in experts):
        raise click.UsageError("Write --expert as DOMAIN=USER.")
    users = {domain.strip(): user.strip() for domain, _, user in (expert.rpartition("=") for expert in experts)}
    with output.progress("Routing") as progress:
        project = connect().route_screening_project(name, router, experts=users, teach=teach, progress=progress)
    show_project(project)


@command.command()
@click.argument("name")
@_stage_option
@_queue_option
@_random_option
def start(name: str, **options: Any) -> None:
    """Decide records one by one. Each decision is stored at once, so stop and resume whenever you like."""
    client = connect("relevance")
    decided: list[Any] = []
    answer = client.next_records(name, **options)
    waiting = list(answer.records)
    while waiting:
        record = waiting[0]
        _present(record, answer)
        choices = click.Choice(list("ynrsbq"), case_sensitive=False)
        reply = click.prompt(
            "[y]es, [n]o, no with a [r]eason, [s]kip, [b]ack, [q]uit", type=choices, show_choices=False
        )
        if reply == "q":
            return
        if reply == "b":
            waiting = [decided.pop()] if decided else waiting
            continue
        reason = click.prompt("Reason") if reply == "r" else ""
        client.decide_records(
            name, {record.number: None if reply == "s" else reply == "y"}, stage=record.stage, reason=reason
        )
        decided.append(record)
        answer = client.next_records(name, **options)
        waiting = list(answer.records)
    output.note("Nothing is left for you at this stage.")


def _present(record: Any, answer: Any) -> None:
    output.say()
    output.say(f"{record.number}. {record.document.title}", bold=True)
    abstract = "" if record.stage == "title" else record.document.text[:_SHOWN_CHARACTERS]
    stopping = answer.HasField("stopping") and f"Stopping: {advice(answer.stopping)}"
    for line in filter(
        None, (record.reference, record.document.url, abstract, labels.driving_words(record.cues), stopping)
    ):
        output.say(line)


@command.command("next")
@click.argument("name")
@click.option("--count", type=click.IntRange(1, 100), default=1, show_default=True, help="How many.")
@_stage_option
@_queue_option
@_random_option
def next_(name: str, **options: Any) -> None:
    """Print the records to read next, and keep them from other screeners for ten minutes."""
    columns = {
        "Record": lambda record: record.number,
        "Title": lambda record: opening(record.document),
        "Words": lambda record: labels.driving_words(record.cues),
    }
    output.show(connect("relevance").next_records(name, **options).records, columns, empty="Nothing is left for you.")


@command.command()
@click.argument("name")
@click.argument("verdict", type=click.Choice(list(_VERDICTS), case_sensitive=False))
@click.argument("records", nargs=-1, required=True, type=click.IntRange(1, 2**31 - 1))
@_stage_option
@click.option("--reason", default="", help="Why, such as the reason for exclusion.")
@click.option("--overrule", is_flag=True, help="Settle a conflict, whatever the votes say.")
def decide(name: str, verdict: str, records: tuple[int, ...], **options: Any) -> None:
    """Decide RECORDS, by their numbers. "unsure" takes your decision back."""
    client = connect("relevance")
    client.decide_records(name, dict.fromkeys(records, _VERDICTS[verdict]), **options)
    show_project(client.screening_project(name))


@command.command()
@click.argument("name")
@click.argument("record", type=click.IntRange(1, 2**31 - 1))
@click.argument("domain")
def send(name: str, record: int, domain: str) -> None:
    """Send RECORD on to the expert of another DOMAIN."""
    client = connect("relevance")
    client.send_record(name, record, domain)
    show_project(client.screening_project(name))


@command.command()
@click.argument("name")
@click.argument("query", nargs=-1)
@_status_option
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="The most to list; 0 for all.")
def records(name: str, query: tuple[str, ...], **options: Any) -> None:
    """List a project's records, or search them for all the words of QUERY."""
    columns = {
        "Record": lambda record: record.number,
        "Status": lambda record: record.status + (", in conflict" if record.conflict else ""),
        "Stage": lambda record: record.stage,
        "Reason": lambda record: record.reason,
        "Title": lambda record: opening(record.document),
        "From": lambda record: record.sources,
    }
    output.show(
        connect("relevance").screening_records(name, " ".join(query), **options), columns, empty="No record matches."
    )


@command.command()
@click.argument("name")
def show(name: str) -> None:
    """Print the counts for a PRISMA diagram, the screeners' agreement, and whether to stop."""
    show_project(connect("relevance").screening_project(name))


@command.command()
@click.argument("name")
def decisions(name: str) -> None:
    """List who decided what, and under which model."""
    verbs = {included: verb for verb, included in _VERDICTS.items()}
    columns = {
        "When": lambda one: one.create_time.ToJsonString()[:19],
        "Who": lambda one: one.screener,
        "Record": lambda one: one.record,
        "Stage": lambda one: one.stage,
        "Decision": lambda one: f"send to {one.send_to}" if one.send_to else verbs[optional(one, "included")],
        "Reason": lambda one: one.reason,
        "Pick": lambda one: one.pick,
        "Model": lambda one: f"{one.ranker} on {one.trained_on:,} {one.router}",
    }
    output.show(connect("relevance").screening_decisions(name), columns, empty="Nothing has been decided yet.")


@command.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_status_option
@click.option("--duplicates", is_flag=True, help="Write every citation of a record. Default: the fullest.")
@click.option("--decisions", is_flag=True, help="Write who decided what, in place of the records.")
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def export(name: str, file: Path, force: bool, **options: Any) -> None:
    """Write the records, with their original fields and their outcomes, to a .ris or .csv FILE."""
    refuse_to_overwrite(file, force)
    connect("relevance").export_screening(name, file, **options)
    output.show_one({"file": str(file), "bytes": file.stat().st_size})


@command.command()
@click.argument("name")
@click.confirmation_option(prompt="Delete the project with all its decisions?")
def delete(name: str) -> None:
    """Delete a project with its citations and decisions."""
    connect("relevance").delete_screening_project(name)
    output.show_one({"deleted": name})
