"""Places and times: accuracy on the labelled sets, speed, start-up, and growth on hostile text."""

import gzip
import json
import os
import re
import sys
from collections.abc import Callable
from datetime import date
from functools import partial

from benchmarks.harness import DATA, cpu_seconds, finish, report, run_process, scratch
from tocsin_ner.pack import Pack
from tocsin_ner.places import Locator
from tocsin_ner.places.model import kilometres
from tocsin_ner.times import TimeFinder

PACK = Pack.shipped()["en"].folder
CALENDAR = re.compile(r"\d{4}(-W\d\d|-\d\d(-\d\d)?)?(?=T|$)")
ADJECTIVES = {"Literal_Modifier", "Non_Literal_Modifier", "Demonym", "Language"}
HOSTILE = {
    "digits": "1234567890",
    "years": "1999 ",
    "capitals": "ABCDEFGH ",
    "one word": "A",
    "an endless list": "Goma, San Jose, CA and Zorblavia district, ",
    "endless dates": "3, 5 and 8 May to last Friday, week 3 of ",
    "endless initials": "U.S.",
}
FIRST_CALL = f"""
from pathlib import Path
from tocsin_ner.places import Locator
Locator.load(Path({str(PACK)!r})).find("in Goma")
"""


def rows(name: str) -> list[dict]:
    with gzip.open(DATA / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def day(row: dict) -> date | None:
    return date.fromisoformat(row["published"][:10]) if row.get("published") else None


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
        found = [time for time in finder.find(row["text"], day(row)) if CALENDAR.match(time.value)]
        total += len(gold) + len(found)
        for each, value in gold:
            right += any(
                time.start < each["end"] and each["start"] < time.end and time.value == value for time in found
            )
    report(f"{title}: value F1", 200 * right / total, "%")


def speed(title: str, find: Callable[[dict], object]) -> None:
    """The second pass is what a running service does, with the words already looked up."""
    reports, headlines = rows("who-don/reports"), rows("headline-stream/headlines-2008")
    characters = sum(len(row["text"]) for row in reports) / 1e6
    for run, target in (("first", None), ("second", 5)):
        taken = cpu_seconds(lambda: [find(row) and None for row in reports])
        report(f"{title}, WHO reports, {run} pass", characters / taken, "M characters/CPU s", at_least=target)
    for run in ("first", "second"):
        taken = cpu_seconds(lambda: [find(row) and None for row in headlines])
        report(f"{title}, headlines, {run} pass", len(headlines) / taken, "headlines/CPU s")


def growth(title: str, find: Callable[[str], object]) -> None:
    for name, unit in HOSTILE.items():
        small, large = (cpu_seconds(partial(find, unit * (size // len(unit)))) for size in (250_000, 1_000_000))
        report(f"{title}, 1 MB of {name}", large, "CPU s", at_most=max(8 * small, 0.2))


def start_up() -> None:
    with scratch() as cache:
        for run, most in (("first ever", 10), ("warm", 0.5)):
            usage = run_process(sys.executable, "-c", FIRST_CALL, environment={"TOCSIN_CACHE": os.fspath(cache)})
            report(f"A process that finds one place, {run}", usage.cpu_seconds, "CPU s", at_most=most)
            if run == "first ever":
                report("Memory while building the index", usage.peak_megabytes, "MB", at_most=600)


def main() -> None:
    locator, finder = Locator.load(PACK), TimeFinder.load(PACK)
    locator.find("in Goma")
    speed("Places", lambda row: locator.find(row["text"]))
    speed("Times", lambda row: finder.find(row["text"], day(row)))
    score_places(locator, "GeoVirus", "geovirus/articles")
    score_places(locator, "GeoWebNews", "geovirus/geowebnews")
    score_times(finder, "TimeBank and AQUAINT", "timex/news")
    score_times(finder, "WikiWars", "timex/wikiwars")
    growth("Places", locator.find)
    growth("Times", partial(finder.find, published=date(2024, 3, 14)))
    start_up()
    finish()


if __name__ == "__main__":
    main()
