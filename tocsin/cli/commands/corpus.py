"""Gather tagged pages from tag feeds and bookmarks, and train a tagger on them."""

from collections.abc import Iterator
from typing import Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.options import comma_list, pairs
from tocsin.cli.output import opening
from tocsin.cli.session import connect
from tocsin.cli.topic_options import block_option, tagger_method_option


@click.group(invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List the corpora."""
    if ctx.invoked_subcommand:
        return
    columns = {
        "Name": lambda corpus: corpus.name,
        "Pages": lambda corpus: corpus.pages,
        "Tags": lambda corpus: corpus.tags,
        "Complete": lambda corpus: corpus.complete,
        "Seeds": lambda corpus: corpus.plan.seed_tags[:10],
    }
    output.show(connect("topics").corpora(), columns, empty="There are none. `tocsin corpus build` makes one.")


@command.command()
@click.argument("name")
@click.argument("bookmarks", nargs=-1)
@click.option("--feed", "feeds", multiple=True, metavar="PATTERN", help="Such as https://example.org/tags/{tag}.rss.")
@click.option("--seeds", multiple=True, metavar="A,B", callback=comma_list, help="The tags to start from.")
@click.option("--max-tags", type=click.IntRange(1, 20_000), help="The most tags whose feeds are read. Default 100.")
@click.option("--max-pages", type=click.IntRange(1, 200_000), help="Default 2,000.")
@click.option("--min-pages", type=click.IntRange(1, 200_000), help="Leave out tags on fewer pages. Default 2.")
@block_option("Tags never to follow or keep.")
@click.option(
    "--merge", "merged_tags", multiple=True, metavar="TAG=OTHER", callback=pairs, help="Count a tag as another."
)
@click.option("--train/--no-train", default=True, help="Whether to train and score the tagger NAME. Default: yes.")
@tagger_method_option
@reading_options
def build(
    name: str, bookmarks: tuple[str, ...], blocked: list[str], train: bool, method: str, reader: FileReader, **plan: Any
) -> None:
    """Build the corpus NAME from seed tags, from exported BOOKMARKS or both, then train a tagger of that name.

    Run it again with just the name to carry on after an interruption, or to fetch what the feeds have added.
    """
    marks = _bookmarks(reader.rows(bookmarks, columns=["url", "tags"])) if bookmarks else ()
    client = connect()
    with output.progress("Gathering") as progress:
        corpus = client.build_corpus(name, bookmarks=marks, blocked_tags=blocked, progress=progress, **plan)
    _show(corpus)
    if train:
        with output.progress("Training") as progress:
            model = client.train_tagger(name, corpus=name, method=method, progress=progress).model
        output.show_one(model, {"Tagger": f"{model.name}@{model.version}", "Scores": dict(model.scores)})


@command.command()
@click.argument("name")
def show(name: str) -> None:
    """Sum up a corpus."""
    _show(connect("topics").corpus(name))


@command.command()
@click.argument("name")
def pages(name: str) -> None:
    """List a corpus's pages. With --json, this is a file that `tocsin train tagger` reads."""
    columns = {
        "Address": lambda page: page.url,
        "Test": lambda page: page.test,
        "Tags": lambda page: page.tags,
        "Page": opening,
    }
    output.show(connect("topics").corpus_pages(name), columns)


@command.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a corpus. Its tagger stays."""
    connect("topics").delete_corpus(name)
    output.show_one({"deleted": name})


def _bookmarks(rows: Iterator[Any]) -> Iterator[dict[str, Any]]:
    for row in rows:
        private = row.text("private").lower() not in ("", "false", "no", "0") or row.text("shared").lower() == "no"
        yield {"url": row.text("url"), "title": row.text("title"), "tags": row.strings("tags"), "private": private}


def _show(corpus: Any) -> None:
    fields = {
        "Corpus": corpus.name,
        "Pages": f"{corpus.pages:,}, of which {corpus.test_pages:,} are set aside for testing",
        "Tags": corpus.tags,
        "Merged": [f"{tag}={name}" for tag, name in sorted(corpus.merged_tags.items())[:20]],
        "Feeds read": corpus.feeds,
        "Passed over": dict(corpus.skipped),
        "Problems": "\n".join(corpus.problems),
        "Complete": "yes" if corpus.complete else f"no: `tocsin corpus build {corpus.name}` carries on",
    }
    output.show_one(corpus, fields)
