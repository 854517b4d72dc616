"""Learn from text what people in an occupation do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect
from tocsin_common.enums import enum_word

if TYPE_CHECKING:
    from tocsin.readers import Row
    from tocsin.v1.activities_pb2 import ActivityReport, AuthoredDocument

_OCCUPATION_COLUMNS = ("occupation", "job", "job title", "profession")
_PROFILE_COLUMNS = ("profile", "bio", "user bio", "user description", "author description")


@click.command()
@click.argument("files", nargs=-1)
@click.option("--stored", is_flag=True, help="Read the stored documents instead of files.")
@click.option("--query", default="", help="With --stored, only the documents that this search finds.")
@click.option(
    "--occupations",
    multiple=True,
    metavar="A,B",
    help="Such as nurse,farmer. Slashes add titles: culler/depopulator. Default: all that Tocsin knows.",
)
@click.option(
    "--source",
    type=click.Choice(["subject", "author", "both"], case_sensitive=False),
    default="both",
    help="Sentences about the job, posts by people in it (rows need `occupation` or `profile`), or both (default).",
)
@click.option(
    "--activity", default="", metavar="WORDS", help='Ask which occupations do this, such as "handle poultry".'
)
@click.option(
    "--limit", type=click.IntRange(1, 10_000), default=20, help="Activities for each occupation. Default: 20."
)
@click.option(
    "--ranking",
    type=click.Choice(["pooled", "chi-square"], case_sensitive=False),
    default="pooled",
    help="chi-square is the paper's. pooled (default) also weighs the argument, which helps on little text.",
)
@reading_options
def command(
    files: tuple[str, ...], stored: bool, query: str, occupations: tuple[str, ...], reader: FileReader, **options: Any
) -> None:
    """Learn from text what people in an occupation do, such as what could expose farmers or nurses."""
    if bool(files) == stored:
        raise click.UsageError("Give either FILES or --stored.")
    if query and not stored:
        raise click.UsageError("--query needs --stored.")
    if stored and options["source"] == "author":
        raise click.UsageError("Stored documents do not say who wrote them, so --source author needs FILES.")
    titles = _titles(occupations)
    with output.progress("Reading") as progress:
        if stored:
            report = connect("ner", "signals").stored_activities(query, titles, progress=progress, **options)
        else:
            documents = _authored(reader.documents(files, dates="ignored"))
            report = connect("ner").activities(documents, titles, progress=progress, **options)
    if output.wants_json():
        for occupation in report.occupations:
            output.print_json(occupation)
    else:
        headings = ["Occupation", "Activity", "Score", "Documents", "Source", "Example"]
        output.table(headings, _rows(report), empty="No activities found.")
    _summarise(report, options["source"])


def _titles(options: tuple[str, ...]) -> dict[str, list[str]]:
    items = ([title.strip() for title in item.split("/") if title.strip()] for item in ",".join(options).split(","))
    return {titles[0]: titles[1:] for titles in items if titles}


def _authored(documents: Iterator[tuple[Any, "Row"]]) -> Iterator["AuthoredDocument"]:
    from tocsin.v1.activities_pb2 import AuthoredDocument

    for document, row in documents:
        occupation, profile = (
            next(filter(None, map(row.text, names)), "") for names in (_OCCUPATION_COLUMNS, _PROFILE_COLUMNS)
        )
        yield AuthoredDocument(document=document, occupation=occupation, profile=profile)


def _rows(report: "ActivityReport") -> Iterator[tuple[object, ...]]:

    for occupation in report.occupations:
        for activity in occupation.activities:
            evidence = activity.evidence
            sources = [enum_word(each, "source") for each in evidence]
            count = sum(each.count for each in evidence)
            yield occupation.occupation, activity.text, activity.score, count, sources, evidence[0].examples[0].sentence


def _summarise(report: "ActivityReport", source: str) -> None:
    summary = f"Documents: {report.documents:,}. Sentences parsed: {report.parsed_sentences:,}."
    if source != "subject":
        summary += f" Documents by people in these occupations: {report.authored_documents:,}."
    output.note(summary)
    if empty := [each.occupation for each in report.occupations if not each.activities]:
        output.note(
            f"Nothing stands out for: {', '.join(empty)}. That takes text on them, and on others to compare with."
        )
