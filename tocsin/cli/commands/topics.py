"""Use a topic model: its topics, those of new text, similar documents, and topics over time."""

import click

from tocsin.cli import output
from tocsin.cli.answers import show_answers
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect

_LEADING = 3


@click.group()
def command() -> None:
    """Use a model from `tocsin train topics`."""


@command.command()
@click.argument("model")
def show(model: str) -> None:
    """List the topics, with their words and coherence."""
    columns = {
        "Topic": lambda topic: topic.number,
        "Label": lambda topic: topic.label,
        "Share": lambda topic: topic.share,
        "Coherence": lambda topic: topic.coherence,
        "Words": lambda topic: ["-" * (word.weight < 0) + word.text for word in topic.words[:10]],
    }
    output.show(connect("topics").topics(model), columns)


@command.command()
@click.argument("model")
@click.argument("files", nargs=-1, required=True)
@reading_options
def infer(model: str, files: tuple[str, ...], reader: FileReader) -> None:
    """Say which topics each document in FILES is about."""
    columns = {
        "Topics": lambda result: "\n".join(
            f"{one.share:4.0%}  {one.topic}. {one.name}" for one in result.topics[:_LEADING]
        )
    }
    show_answers(reader, files, lambda documents: connect("topics").infer_topics(documents, model=model), columns)


@command.command()
@click.argument("model")
@click.argument("files", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 100), default=5, show_default=True, help="How many for each.")
@reading_options
def similar(model: str, files: tuple[str, ...], limit: int, reader: FileReader) -> None:
    """Find the training documents that are most like each document in FILES."""
    columns = {
        "Similar": lambda result: "\n".join(
            f"{one.similarity:.2f}  {one.id}  {one.headline[:70]}" for one in result.similar
        )
    }
    show_answers(
        reader,
        files,
        lambda documents: connect("topics").similar_documents(documents, model=model, limit=limit),
        columns,
    )


@command.command("over-time")
@click.argument("model")
@click.option("--by", type=click.Choice(["day", "week", "month", "year"]), help="Default: what gives at most 60 rows.")
def over_time(model: str, by: str | None) -> None:
    """Show each period's leading topics among the training documents. With --json, every topic's share."""
    client = connect("topics")
    names = [
        f"{topic.number}. {topic.label or ' '.join(word.text for word in topic.words[:2])}"
        for topic in client.topics(model)
    ]
    columns = {
        "From": lambda period: period.first_day,
        "Documents": lambda period: period.documents,
        "Leading topics": lambda period: [
            f"{name} {share:.0%}"
            for share, name in sorted(zip(period.shares, names, strict=True), reverse=True)[:_LEADING]
        ],
    }
    output.show(client.topic_periods(model, interval=by or ""), columns, empty="No training document has a date.")
