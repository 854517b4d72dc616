"""How often the ner service is right on labelled data: conditions, events and languages."""

from collections.abc import Iterable

from benchmarks import data
from benchmarks.catalogue import benchmark
from benchmarks.data import rows
from benchmarks.figures import report
from tocsin_ner.annotator import Annotator
from tocsin_ner.entities import Annotated
from tocsin_ner.places.world import countries


def annotate(row: dict) -> Annotated:
    return Annotator.load().annotate(row["text"], published=data.day(row), only_with_condition=True)


def share(name: str, hits: Iterable[bool], at_least: float | None = None) -> None:
    found = list(hits)
    report(f"{name} ({len(found):,})", 100 * sum(found) / len(found), "%", at_least=at_least)


@benchmark
def conditions() -> None:
    sentences = [(row, annotate(row).body.conditions) for row in rows("band/dev")]
    hits = (
        any(mention.start < span["end"] and span["start"] < mention.end for mention in mentions)
        for row, mentions in sentences
        for span in row["spans"]
        if span["label"] in ("disease", "pathogen")
    )
    share("BAND: diseases and pathogens found", hits, at_least=90)


@benchmark
def news_sentences() -> None:
    sentences = [(row, annotate(row).events[:1]) for row in rows("news-sentences/sentences")]
    verdicts = [(row["relevant"], bool(events) and events[0].assertion == "affirmed") for row, events in sentences]
    share("News sentences: reports that are affirmed", (affirmed for relevant, affirmed in verdicts if relevant))
    share("News sentences: affirmed events that are reports", (relevant for relevant, affirmed in verdicts if affirmed))
    for field in ("cases", "deaths", "host"):
        stated = [(row[field], events) for row, events in sentences if row.get(field) is not None]
        share(
            f"News sentences: {field} right", (bool(found) and getattr(found[0], field) == one for one, found in stated)
        )


@benchmark
def several_countries() -> None:
    """WHO's reports with several tabulated events. A total is right if it is any that is tabulated for its country."""
    codes = {facts.alpha_3: code for code, facts in countries().items()}
    found, totals = [], []
    for row in (row for row in rows("who-don/reports") if len(row["events"] or []) > 1):
        events = Annotator.load().annotate(row["text"], title=row["title"] or "", published=data.day(row)).events
        affirmed = {one.place.country: one for one in reversed(events) if one.place and one.assertion == "affirmed"}
        for gold in row["events"]:
            event = affirmed.get(codes.get(gold["iso3"], ""))
            found.append(event is not None)
            for kind in ("cases", "deaths"):
                wanted = {value for name, value in gold.items() if name.startswith(kind)} - {None}
                if wanted and (total := getattr(event, kind, None)) is not None:
                    totals.append(total in wanted)
    share("Reports of several events: countries found", found)
    share("Reports of several events: totals given that are right", totals)


@benchmark
def languages() -> None:
    articles = rows("daniel/articles")
    groups = {
        "English articles": [row["text"] for row in articles if row["language"] == "en"],
        "Other articles": [row["text"] for row in articles if row["language"] != "en"],
        "Polish first lines": [row["text"].partition("\n")[0][:100] for row in articles if row["language"] == "pl"],
        "English posts": [row["text"] for row in rows("rhmd/posts", "nhmd/posts")],
    }
    for name, texts in groups.items():
        share(f"{name} taken for English", (annotate({"text": text}).language == "en" for text in texts))
