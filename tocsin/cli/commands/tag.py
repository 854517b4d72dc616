"""Tag documents with a trained tagger."""

from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.answers import show_answers
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.session import connect
from tocsin.cli.topic_options import block_option, stored_options, uses_index


@click.command()
@click.argument("files", nargs=-1)
@click.option("--model", required=True, metavar="NAME", help="The tagger.")
@click.option("--top", type=click.IntRange(0, 100), help="List this many tags even if not assigned. Default 5.")
@click.option("--explain", is_flag=True, help="List the words that spoke for each tag.")
@block_option("Tags never to give.")
@stored_options
@reading_options
def command(
    files: tuple[str, ...],
    model: str,
    blocked: list[str],
    stored: bool,
    search_filter: Any,
    reader: FileReader,
    **options: Any,
) -> None:
    """Propose tags for FILES. Or tag stored documents, which `tocsin documents --where tag=TAG` then finds."""
    if uses_index(files, stored, search_filter):
        with output.progress("Tagging") as progress:
            output.show_one(connect().apply_tagger(model, search_filter, blocked=blocked, progress=progress))
        return
    columns = {
        "Tags": lambda result: [_worded(label) for label in result.labels if label.assigned],
        "Perhaps": lambda result: [label.label for label in result.labels if not label.assigned],
    }
    show_answers(
        reader,
        files,
        lambda documents: connect("topics").tag(documents, model=model, blocked=blocked, **options),
        columns,
    )


def _worded(label: Any) -> str:
    cues = f" ({', '.join(cue.text for cue in label.cues[:3])})" if label.cues else ""
    return f"{label.label} {label.score:.2f}{cues}"
