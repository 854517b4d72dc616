"""Look up, browse, search and map ICD-9-CM codes, and audit coded notes."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.coded_notes import CodedNotes, coded_notes_options
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect

_TOPIC_MODEL = click.option("--model", required=True, metavar="NAME", help="A coder trained with hslda, slda or lda.")


@click.group()
def command() -> None:
    """Work with ICD-9-CM codes. A CODE may be typed with or without its dot."""


@command.command()
@click.argument("code")
def show(code: str) -> None:
    """Show a code, with the nodes above it."""
    node = connect("icd9").icd9_code(code)
    if output.wants_json():
        output.print_json(node)
        return
    for depth, heading in enumerate(node.ancestors):
        output.say(f"{'  ' * depth}{heading.code}  {heading.title}")
    billable = "billable" if node.billable else "not billable"
    output.say(f"{'  ' * len(node.ancestors)}{node.code}  {node.title} ({billable})", bold=True)


@command.command("list")
@click.argument("parent", default="")
def list_children(parent: str) -> None:
    """List the nodes directly under PARENT, or the chapters."""
    _show_nodes(connect("icd9").icd9_codes(parent=parent), f"{parent} is billable, and has no codes under it.")


@command.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--under", default="", metavar="CODE", help="Only below this node.")
@click.option("--limit", type=click.IntRange(0), default=20, show_default=True, help="0 gives all.")
def search(words: tuple[str, ...], under: str, limit: int) -> None:
    """Find codes by words, a synonym or abbreviation, or the start of a code."""
    _show_nodes(connect("icd9").icd9_codes(" ".join(words), parent=under, limit=limit), "No code matches.")


@command.command("map")
@click.argument("codes", nargs=-1, required=True)
@click.option("--from-icd10", is_flag=True, help="The codes are ICD-10-CM, to be mapped to ICD-9-CM.")
def map_codes(codes: tuple[str, ...], from_icd10: bool) -> None:
    """Map ICD-9-CM codes to ICD-10-CM, or back, with every alternative.

    Where it takes several codes to say the same, take one from each choice list of one scenario.
    """
    mappings = list(connect("icd9").map_codes(codes, from_icd10=from_icd10))
    mapped = [mapping for mapping in mappings if not mapping.error.code]
    if output.wants_json():
        output.show(mapped, {})
    else:
        output.table(["Code", "Maps to", "Exact", "Scenario", "Choice list", "Title"], _equivalents(mapped))
    for mapping in mappings:
        if mapping.error.code:
            output.note(mapping.error.message)
    if len(mapped) < len(mappings):
        raise click.exceptions.Exit(1)


@command.command()
@click.argument("files", nargs=-1, required=True)
@coded_notes_options
@click.option("--model", default="", metavar="NAME", help="The coder to judge by. Default: one that needs no training.")
@click.option("--all", "everything", is_flag=True, help="List the supported codes too. --json always does.")
@reading_options
def audit(files: tuple[str, ...], notes: CodedNotes, model: str, everything: bool, reader: FileReader) -> None:
    """Flag the given codes that a note does not support, and those that are likely missing."""
    audited = reader.answered(notes.read(reader, files), partial(connect("icd9").audit_codes, model=model))
    if output.wants_json():
        output.show((result for result, _, _ in audited), {})
        return
    lines = (
        [result.id or row.where, one.code.label, one.verdict, one.code.title, one.detail, _first_cue(one.code)]
        for result, _, row in audited
        for one in result.codes
        if everything or one.verdict != "supported"
    )
    output.table(["Note", "Code", "Verdict", "Title", "Why", "Evidence"], lines, empty="Nothing is flagged.")


@command.command()
@click.argument("code")
@_TOPIC_MODEL
@click.option("--topics", "count", type=click.IntRange(1, 500), default=3, show_default=True)
@click.option("--words", type=click.IntRange(1, 100), default=10, show_default=True)
def topics(code: str, model: str, count: int, words: int) -> None:
    """Show the topics that speak most for a code, with their words."""
    found = connect("icd9").code_topics(code, model=model, topics=count, words=words)
    columns = {"Topic": lambda one: one.topic, "Weight": lambda one: one.weight, "Words": lambda one: one.words}
    output.show(found.topics, columns)


@command.command()
@click.argument("files", nargs=-1, required=True)
@coded_notes_options
@_TOPIC_MODEL
@reading_options
def roc(files: tuple[str, ...], notes: CodedNotes, model: str, reader: FileReader) -> None:
    """Trace the HSLDA paper's ROC curve over the probit threshold, on notes that the coder was not trained on."""
    curve = connect("icd9").coder_roc((example for example, _ in notes.read(reader, files)), model=model)
    columns = {
        "Threshold": lambda point: point.threshold,
        "True positive rate": lambda point: point.true_positive_rate,
        "False positive rate": lambda point: point.false_positive_rate,
    }
    output.show(curve.points, columns)


def _show_nodes(nodes: Iterable[Any], empty: str) -> None:
    columns = {"Code": lambda node: node.code, "Billable": lambda node: node.billable, "Title": lambda node: node.title}
    output.show(nodes, columns, empty=empty)


def _equivalents(mappings: Iterable[Any]) -> Iterator[list[object]]:
    for mapping in mappings:
        for one in mapping.equivalents:
            yield [
                mapping.code,
                one.code,
                not one.approximate,
                one.scenario or None,
                one.choice_list or None,
                one.title,
            ]
        if not mapping.equivalents:
            yield [mapping.code, "", None, None, None, "It has no equivalent."]


def _first_cue(code: Any) -> str:
    return " ".join(code.cues[0].text.split()) if code.cues else ""
