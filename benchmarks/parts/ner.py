"""The ner service's parts: speed beside spaCy, start-up, and growth on hostile text."""

import sys
from collections import deque
from collections.abc import Callable
from datetime import date
from functools import partial

from benchmarks import data
from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import SENTENCE, rows, scaled, thinned
from benchmarks.figures import report
from benchmarks.measuring import cpu_seconds, run_command, run_process, scratch, settle_like_a_service
from benchmarks.peers import spacy_seconds
from tests.support.commands import write_jsonl
from tocsin_ner.activities.acquisition import Acquirer, Post, Question
from tocsin_ner.activities.tally import SUBJECT
from tocsin_ner.annotator import Annotator, Document
from tocsin_ner.messages import to_message
from tocsin_ner.pack import Pack
from tocsin_ner.places import Locator
from tocsin_ner.syntax.parser import shared_parser
from tocsin_ner.syntax.phrases import phrase_tree
from tocsin_ner.times import TimeFinder

PACK = Pack.shipped()["en"]
_OCCUPATIONS = ["doctor", "farmer", "nurse", "police officer", "teacher"]
_HOSTILE = {
    "digits": "1234567890",
    "numbers": "4 120 ",
    "capitals": "CHOLERA KILLS 40 IN ZAMBIA ",
    "one word": "A",
    "one endless sentence": "12 cases of cholera in Peru and no measles in Chad on 3 May, ",
    "sentences": "Flu kills 3 in Peru. ",
    "brackets": "H5N1 (",
    "white space": " \n\t. ",
}
_HOSTILE_TO_PLACES_AND_TIMES = {
    "digits": "1234567890",
    "years": "1999 ",
    "capitals": "ABCDEFGH ",
    "one word": "A",
    "an endless list": "Goma, San Jose, CA and Zorblavia district, ",
    "endless dates": "3, 5 and 8 May to last Friday, week 3 of ",
    "endless initials": "U.S.",
}
_FIND_ONE_PLACE = f"""
from pathlib import Path
from tocsin_ner.places import Locator
Locator.load(Path({str(PACK.folder)!r})).find("in Goma")
"""


@benchmark
def annotate_reports() -> None:
    reports = thinned(rows("who-don/reports"))
    texts = [f"{row['title'] or ''}\n{row['text']}" for row in reports]
    with scratch() as folder:
        usage = run_command("annotate", write_jsonl(folder / "reports.jsonl", data.documents(reports)), "--json")
    report("annotate the WHO reports: command", sum(map(len, texts)) / usage.cpu_seconds, "characters a CPU second")
    report("the same, against spaCy", spacy_seconds(texts, one_in=25) / usage.cpu_seconds, "times", at_least=15)
    report("its peak memory, with the service's", usage.megabytes, "MB", at_most=600)


@benchmark
def annotate_headlines() -> None:
    annotator = Annotator.load()
    stream = [Document(row["text"], "", data.day(row)) for row in data.headlines(scaled(20_000))]

    def annotate() -> None:
        for first in range(0, len(stream), 500):
            for result in annotator.annotate_all(stream[first : first + 500], only_with_condition=True):
                to_message(result)

    annotator.annotate(SENTENCE["text"])
    settle_like_a_service()
    report("annotate headlines as ingest sends them, in process", len(stream) / cpu_seconds(annotate), "a CPU second")


@benchmark
def places_and_times() -> None:
    """The second pass is what a running service does, with the words already looked up."""
    locator, finder = Locator.load(PACK.folder), TimeFinder.load(PACK.folder)
    reports = thinned(rows("who-don/reports"))
    millions = sum(len(row["text"]) for row in reports) / 1e6
    finders = {
        "places": lambda row: locator.find(row["text"]),
        "times": lambda row: finder.find(row["text"], data.day(row)),
    }
    locator.find("in Goma")
    for name, find in finders.items():
        for run, target in (("first", None), ("second", 5)):
            taken = cpu_seconds(lambda find=find: deque(map(find, reports), 0))
            report(
                f"{name} in the WHO reports, {run} pass",
                millions / taken,
                "million characters a CPU second",
                at_least=target,
            )


@benchmark
def hostile_text() -> None:
    annotator = Annotator.load()
    _growth("annotate", lambda text: annotator.annotate(f"The flu of the year: {text}"), _HOSTILE, at_most=7)


@long_benchmark
def hostile_places_and_times() -> None:
    finder = TimeFinder.load(PACK.folder)
    _growth("places", Locator.load(PACK.folder).find, _HOSTILE_TO_PLACES_AND_TIMES, at_most=8)
    _growth("times", partial(finder.find, published=date(2024, 3, 14)), _HOSTILE_TO_PLACES_AND_TIMES, at_most=8)


def _growth(title: str, read: Callable[[str], object], kinds: dict[str, str], *, at_most: float) -> None:
    """Reports the worst kind of text."""
    taken, growth = {}, {}
    for kind, unit in kinds.items():
        small, taken[kind] = (
            cpu_seconds(partial(read, unit * (scaled(size) // len(unit)))) for size in (250_000, 1_000_000)
        )
        growth[kind] = taken[kind] / max(small, 0.025)
    slowest, steepest = (max(figures, key=figures.__getitem__) for figures in (taken, growth))
    report(f"{title}, 1 MB of hostile text, at worst ({slowest})", taken[slowest], "CPU s")
    report(f"against 250 kB, at worst ({steepest})", growth[steepest], "times", at_most=at_most)


@benchmark
def gazetteer() -> None:
    with scratch() as cache:
        first, warm = (
            run_process(sys.executable, "-c", _FIND_ONE_PLACE, environment={"TOCSIN_CACHE": str(cache)})
            for _ in range(2)
        )
    report("a process that finds one place, the first time ever", first.cpu_seconds, "CPU s", at_most=10)
    report("its peak memory, as it builds the index", first.megabytes, "MB", at_most=600)
    report("the same process later", warm.cpu_seconds, "CPU s", at_most=0.5)


@benchmark
def activities_in_news() -> None:
    """General news: TimeBank, AQUAINT and GeoWebNews. Parsing everything is timed on a fifth of it."""
    texts = thinned([row["text"] for row in rows("timex/news", "geovirus/geowebnews")])
    parser, acquirer = shared_parser(), Acquirer(PACK, Question(dict.fromkeys(_OCCUPATIONS, ()), [SUBJECT]))
    sentences = [sentence for parsed in parser.parse(texts[:10]) for sentence in parsed]
    ours = sum(map(len, texts)) / cpu_seconds(lambda: acquirer.acquire(map(Post, texts), parser))
    everything = sum(map(len, texts[::5])) / cpu_seconds(lambda: deque(parser.parse(texts[::5]), 0))
    report("activities of five occupations in general news", ours, "characters a CPU second")
    report("the same, against parsing everything", ours / everything, "times", at_least=10)
    report("phrase trees", len(sentences) / cpu_seconds(lambda: list(map(phrase_tree, sentences))), "a CPU second")
