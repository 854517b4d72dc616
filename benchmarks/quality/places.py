"""Places and times: accuracy on the labelled sets."""

import re

from benchmarks import data
from benchmarks.catalogue import benchmark
from benchmarks.data import rows
from benchmarks.figures import report
from tocsin_ner.pack import Pack
from tocsin_ner.places import Locator
from tocsin_ner.places.model import kilometres
from tocsin_ner.times import TimeFinder

PACK = Pack.shipped()["en"].folder
CALENDAR = re.compile(r"\d{4}(-W\d\d|-\d\d(-\d\d)?)?(?=T|$)")
ADJECTIVES = {"Literal_Modifier", "Non_Literal_Modifier", "Demonym", "Language"}


def score_places(locator: Locator, title: str, name: str) -> None:
    """Exact spans. Adjectives are left out of both sides; GeoWebNews' buildings and streets count as misses."""
    right = near = spans = 0
    for row in rows(name):
        found = {(each.start, each.end): each.place for each in locator.find(row["text"])[1] if not each.demonym}
        gold = {(each["start"], each["end"]): each for each in row["toponyms"]}
        gold = {span: each for span, each in gold.items() if span in found or each.get("type") not in ADJECTIVES}
        spans += len(gold) + len(found)
        for span in gold.keys() & found.keys():
            right += 1
            place = found[span]
            near += kilometres(place.latitude or 0, place.longitude or 0, gold[span]["lat"], gold[span]["lon"]) <= 161
    report(f"{title}: recognition F1", 200 * right / spans, "%")
    report(f"{title}: within 161 km", 100 * near / right, "%")


def score_times(finder: TimeFinder, title: str, name: str) -> None:
    """Years, months, weeks and days: right if the spans overlap and the values agree."""
    right = total = 0
    for row in rows(name):
        gold = [(each, match[0]) for each in row["times"] if (match := CALENDAR.match(each["value"] or ""))]
        found = [time for time in finder.find(row["text"], data.day(row)) if CALENDAR.match(time.value)]
        total += len(gold) + len(found)
        for each, value in gold:
            right += any(
                time.start < each["end"] and each["start"] < time.end and time.value == value for time in found
            )
    report(f"{title}: value F1", 200 * right / total, "%")


@benchmark
def places() -> None:
    locator = Locator.load(PACK)
    score_places(locator, "GeoVirus", "geovirus/articles")
    score_places(locator, "GeoWebNews", "geovirus/geowebnews")


@benchmark
def times() -> None:
    finder = TimeFinder.load(PACK)
    score_times(finder, "TimeBank and AQUAINT", "timex/news")
    score_times(finder, "WikiWars", "timex/wikiwars")
