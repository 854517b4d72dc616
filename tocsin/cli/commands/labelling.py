"""Label documents in the order that teaches a filter most."""

from pathlib import Path
from typing import Any

import click

from tocsin.cli import curve_view, labels, output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.options import SEED, Day
from tocsin.cli.output import opening, optional
from tocsin.cli.session import connect
from tocsin_common.errors import InvalidArgument
from tocsin_common.yes_no import parse_yes_no

_ORIGIN = "command-line"
_SHOWN_CHARACTERS = 2000
_label_option = click.option("--label", default="", metavar="FIELD", help="A field with the labels known so far.")
_gold_option = click.option(
    "--gold", multiple=True, metavar="FILE", help="Gold questions, which test labellers. Their answers are in --label."
)


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the labelling tasks. Make one with `create`, work on it with `start`, then `tocsin train filter --task`."""
    if not ctx.invoked_subcommand:
        columns = {
            "Task": lambda task: task.name,
            "Items": lambda task: task.progress.items,
            "Relevant": lambda task: task.progress.relevant,
            "Irrelevant": lambda task: task.progress.irrelevant,
            "Conflicts": lambda task: task.progress.conflicts,
            "Question": lambda task: task.question,
        }
        output.show(connect().labelling_tasks(), columns, empty="There is no task yet: see `tocsin labelling create`.")


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@click.option("--question", default="", help="What labellers are asked.")
@_label_option
@_gold_option
@click.option("--votes", type=click.IntRange(1, 9), help="How many people must answer each item. Default: 1.")
@click.option("--min-trust", type=float, help="The share of gold questions that one must get right. Default: 0.7.")
@labels.choosing_options
@reading_options
def create(
    name: str, files: tuple[str, ...], label: str, gold: tuple[str, ...], reader: FileReader, **options: Any
) -> None:
    """Make the task NAME from the documents in FILES."""
    items, questions = _items(reader, files, label, gold)
    with output.progress("Creating") as progress:
        task = connect().create_labelling_task(name, items, gold=questions, progress=progress, **options)
    _show(task)


@command.command()
@click.argument("name")
@click.argument("files", nargs=-1)
@_label_option
@_gold_option
@reading_options
def add(name: str, files: tuple[str, ...], label: str, gold: tuple[str, ...], reader: FileReader) -> None:
    """Add documents or gold questions to a task."""
    if not (files or gold):
        raise click.UsageError("Give FILES, or --gold FILE.")
    items, questions = _items(reader, files, label, gold)
    with output.progress("Adding") as progress:
        task = connect("relevance", "gateway").add_labelling_items(name, items, gold=questions, progress=progress)
    _show(task)


@command.command("review-dropped")
@click.argument("name")
@click.option("--size", type=click.IntRange(1, 10_000), default=100, show_default=True, help="How many to draw.")
@click.option("--since", type=Day(), default="", help="Only documents published on or after this day.")
@click.option("--include-no-condition", is_flag=True, help="Also draw from documents that name no condition.")
@click.option("--seed", type=SEED, default=0, help="Another number draws another sample.")
def review_dropped(name: str, size: int, **options: Any) -> None:
    """Make the task NAME from a random sample of dropped documents, to estimate what the filter misses."""
    with output.progress("Sampling") as progress:
        task = connect().review_dropped(name, size, progress=progress, **options)
    _show(task)


@command.command()
@click.argument("name")
def start(name: str) -> None:
    """Answer a task's items one by one. Each answer is stored at once, so stop and resume whenever you like."""
    client = connect()
    question = client.labelling_task(name).question or "Relevant?"
    answered: list[Any] = []
    items = client.next_items(name)
    while items:
        _present(items[0])
        output.say(question, bold=True)
        reply = click.prompt(
            "[y]es, [n]o, [s]kip, [b]ack, [q]uit",
            type=click.Choice(list("ynsbq"), case_sensitive=False),
            show_choices=False,
        )
        if reply == "q":
            break
        if reply == "b":
            items = [answered.pop()] if answered else items
            continue
        client.answer_items(name, {items[0].number: {"y": True, "n": False}.get(reply)}, origin=_ORIGIN)
        answered.append(items[0])
        items = client.next_items(name)
    output.say("" if items else "\nNothing is left for you to answer.")
    _show(client.labelling_task(name))


@command.command("next")
@click.argument("name")
@click.option("--count", type=click.IntRange(1, 100), default=10, show_default=True)
def next_(name: str, count: int) -> None:
    """List the items to answer next."""
    columns = {
        "Item": lambda item: item.number,
        "Score": lambda item: optional(item, "score"),
        "Words": lambda item: labels.driving_words(item.cues),
        "Document": lambda item: f"{item.document.title}\n{item.document.text}".strip()[:_SHOWN_CHARACTERS],
    }
    output.show(connect().next_items(name, count), columns, empty="Nothing is left for you to answer.")


@command.command()
@click.argument("name")
@click.argument("answers", nargs=-1, required=True, metavar="ITEM=yes|no|skip...")
@click.option("--reason", default="", help="Why.")
@click.option("--overrule", is_flag=True, help="Settle the items whatever the votes say.")
def answer(name: str, answers: tuple[str, ...], reason: str, overrule: bool) -> None:
    """Answer items by their numbers."""
    client = connect()
    client.answer_items(name, dict(map(_answer, answers)), reason=reason, overrule=overrule, origin=_ORIGIN)
    _show(client.labelling_task(name))


@command.command()
@click.argument("name")
def show(name: str) -> None:
    """Show a task's progress, its labellers' trust and their agreement."""
    _show(connect().labelling_task(name))


@command.command()
@click.argument("name")
@click.option("--conflicts", is_flag=True, help="List the items on which labellers disagree instead.")
def export(name: str, conflicts: bool) -> None:
    """List the settled items. With --json, the output is a file that `train filter --label relevant` reads."""
    from tocsin_common.rpc.messages import to_json

    items = connect().labelling_items(name, settled=not conflicts, conflicts=conflicts)
    if output.wants_json():
        for item in items:
            output.print_json({**to_json(item.document), "item": item.number, "relevant": optional(item, "relevant")})
        return
    columns = {
        "Item": lambda item: item.number,
        "Id": lambda item: item.document.id,
        "Relevant": lambda item: optional(item, "relevant"),
        "Document": lambda item: opening(item.document),
    }
    output.show(items, columns, empty="There is no such item yet.")


@command.command()
@click.argument("name")
def history(name: str) -> None:
    """List every label: who gave it, when and from where."""
    columns = {
        "Item": lambda label: label.item,
        "Id": lambda label: label.document_id,
        "Relevant": lambda label: label.relevant if label.HasField("relevant") else "cannot tell",
        "Who": lambda label: label.labeller,
        "When (UTC)": lambda label: f"{label.create_time.ToDatetime():%Y-%m-%d %H:%M}",
        "From": lambda label: label.origin,
        "Reason": lambda label: ("overrules. " if label.overrule else "") + label.reason,
    }
    output.show(connect().labels(name), columns, empty="Nobody has answered yet.")


@command.command()
@click.argument("name")
@curve_view.plot_option
def curve(name: str, plot: Path | None) -> None:
    """Show how the filter has gained from the labels so far, cross-validated on them."""
    curve_view.check_plot(plot)
    points = connect().learning_curve(name)
    curve_view.show_curve(points)
    if plot:
        curve_view.plot_curve(points, name, plot)


@command.command()
@click.argument("name")
@click.confirmation_option(prompt="Delete the task with all its labels?")
def delete(name: str) -> None:
    """Delete a task with its items and labels."""
    connect().delete_labelling_task(name)
    output.show_one({"deleted": name})


def _items(reader: FileReader, files: tuple[str, ...], label: str, gold: tuple[str, ...]) -> tuple[Any, Any]:
    """The pool and the gold questions. With gold questions, the pool need not have the field --label."""
    if gold and not label:
        raise click.UsageError("--gold needs --label FIELD, the field that holds the right answers.")
    if not label:
        return labels.plain_documents(reader, files), ()
    pool = labels.yes_no_examples(reader, files, label, blank=True, needed=not gold)
    return pool, labels.yes_no_examples(reader, gold, label)


def _answer(written: str) -> tuple[int, bool | None]:
    number, _, word = written.partition("=")
    if not (number.isascii() and number.isdigit() and len(number) < 10 and word):
        raise InvalidArgument(f"Write an answer as an item's number, =, and yes, no or skip; not {written[:40]!r}.")
    return int(number), None if word.lower() == "skip" else parse_yes_no(word)


def _present(item: Any) -> None:
    document = item.document
    output.say()
    output.say(f"Item {item.number}  {document.title}".rstrip(), bold=True)
    output.say(document.text[:_SHOWN_CHARACTERS] + ("…" if len(document.text) > _SHOWN_CHARACTERS else ""))
    if item.HasField("score"):
        output.say(f"Score {item.score:.2f}: {labels.driving_words(item.cues)}")


def _show(task: Any) -> None:
    progress, missed = task.progress, task.progress.missed
    fields = {
        "Task": task.name,
        "Question": task.question,
        "Items": progress.items,
        "Relevant": progress.relevant,
        "Irrelevant": progress.irrelevant,
        "Answers": progress.answers,
        "Resolved without a person": progress.resolved or None,
        "Conflicts": progress.conflicts or None,
        "Agreement": optional(progress, "agreement"),
        "Krippendorff's alpha": optional(progress, "alpha"),
        "Dropped documents": task.dropped_documents or None,
    }
    if progress.HasField("missed"):
        fields["Relevant among them"] = f"about {missed.documents:,} (95%: {missed.low:,} to {missed.high:,})"
    for one in progress.labellers:
        gold = f", {one.gold_right} of {one.gold_answers} gold right, trust {one.trust:.2f}" if one.gold_answers else ""
        fields[f"By {one.name}"] = f"{one.answers:,} answered{gold}"
    output.show_one(task, fields)
