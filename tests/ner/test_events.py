import json
import re
from datetime import date
from functools import partial
from pathlib import Path

import pytest

from tocsin_ner.annotator import Annotator, Document
from tocsin_ner.messages import to_message

CASES = Path(__file__).with_name("cases")
EVENTS = [line for line in (CASES / "events.txt").read_text("utf-8").splitlines() if line and line[0] != "#"]
PITFALLS = [json.loads(line) for line in (CASES / "pitfalls.jsonl").read_text("utf-8").splitlines()]


def annotate(text, published=date(2024, 3, 14), **options):
    return to_message(Annotator.load().annotate(text, published=published, **options))


def stated(event, field):
    return getattr(event, field) if event.HasField(field) else None


@pytest.mark.parametrize("case", EVENTS)
def test_the_main_event(case):
    written, wanted = case.split(" => ")
    title, _, text = written.rpartition("|")
    events = annotate(text, title=title).events
    found = {"condition": "-"}
    if events:
        event = events[0]
        found = {name: getattr(event, name) or "-" for name in ("assertion", "country", "place", "host", "species")}
        found |= {name: str(stated(event, name)).replace("None", "-") for name in ("cases", "deaths")}
        found |= {"condition": event.condition_id, "subtype": event.subtype, "time": event.time}
        found["flags"] = ",".join(event.flags) or "-"
    expected = dict(pair.split("=") for pair in wanted.split())
    assert {name: found.get(name) for name in expected} == expected


@pytest.mark.parametrize("row", PITFALLS, ids=lambda row: row["id"])
def test_pitfalls(row):
    annotation = annotate(row["text"], date.fromisoformat(row["published"]))
    event = annotation.events[0] if annotation.events else None
    found = {
        "countries": sorted({location.country for location in annotation.locations}),
        "dates": sorted({value for time in annotation.times for value in (time.value, time.end_value) if value}),
        "event_country": event and event.country,
        "cases": event and stated(event, "cases"),
        "deaths": event and stated(event, "deaths"),
        "relevant": bool(event) and event.assertion == "affirmed",
    }
    assert {name: found[name] for name in found if name in row} == {name: row[name] for name in found if name in row}
    assert re.search(row.get("condition", ""), event.condition if event else "", re.IGNORECASE)


def test_each_country_gets_its_own_event_and_counts():
    events = annotate("Yellow fever has killed 3 people in Ghana and 14 people have died in Togo.").events
    assert [(event.country, event.deaths) for event in events] == [("GH", 3), ("TG", 14)]


def test_an_event_carries_its_place_and_evidence():
    title = "Cholera spreads in Kenya"
    text = "Rain fell all week. There are now 40 suspected cases in Mombasa. Markets are open."
    (event,) = annotate(text, title=title).events
    assert (event.place, event.country_name, event.who_region, event.icd9) == ("Mombasa", "Kenya", "AFRO", "001")
    assert (round(event.latitude), round(event.longitude)) == (-4, 40)
    sentences = [(title if span.in_title else text)[span.start : span.end] for span in event.evidence]
    assert sentences == [title, "There are now 40 suspected cases in Mombasa."]
    assert (event.counts[0].value, event.counts[0].status, event.counts[0].evidence) == (
        40,
        "suspected",
        event.evidence[1],
    )


def test_a_place_is_assumed_only_if_the_text_names_none():
    assert [(e.country, e.place_assumed) for e in annotate("Measles kills 3", country="ke").events] == [("KE", True)]
    assert [(e.place, e.place_assumed) for e in annotate("Measles kills 3", place="Lagos", country="KE").events] == [
        ("Lagos", True)
    ]
    assert [(e.country, e.place_assumed) for e in annotate("Measles kills 3 in Peru", country="KE").events] == [
        ("PE", False)
    ]


def test_a_world_total_is_marked_as_one():
    text = "Oman has reported a new case of MERS. Globally, 900 cases have been notified, including 300 deaths."
    (event,) = annotate(text).events
    assert {(count.value, count.worldwide) for count in event.counts} == {(1, False), (900, True), (300, True)}


def test_a_name_means_what_it_meant_on_the_day():
    text = "Two people have the novel coronavirus."
    assert annotate(text, date(2013, 2, 1)).events[0].condition_id == "mers"
    assert annotate(text, date(2020, 2, 1)).events[0].condition_id == "covid-19"


def test_an_event_is_in_the_country_of_its_day():
    text = "Cholera has killed 9 people in Juba."
    assert [annotate(text, date(year, 2, 1)).events[0].country for year in (2006, 2016)] == ["SD", "SS"]


@pytest.mark.parametrize("case", EVENTS)
def test_the_fast_path_loses_no_event(case):
    title, _, text = case.partition(" => ")[0].rpartition("|")
    assert annotate(text, title=title, only_with_condition=True).events == annotate(text, title=title).events


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Spain has 2 cases of H5N1. Worldwide, a total of 868 cases and 456 deaths have been reported.", (2, None)),
        ("Peru told the World Health Organization of 9 cases of plague. Globally there are 700 cases.", (9, None)),
        ("Chile has a case of H5N1. Since 2003, 873 cases and 458 deaths have been reported.", (1, None)),
        ("Uganda has 14 cases of Ebola. Over 770 deaths were looked into.", (14, None)),
        (
            "Guinea has 2 cases of Lassa fever. The last outbreak, with 8 cases and 7 deaths, was in the east.",
            (2, None),
        ),
        ("Uganda has 3 cases of Ebola. One outbreak began in 2012. A total of 164 cases were reported.", (3, None)),
        ("Ebola has spread in Guinea.\nCases 12 28 303 Deaths 7 32 413", (None, None)),
        ("Polio has been found in Israel: https://example.org/three-cases-of-polio", (None, None)),
    ],
)
def test_totals_are_of_one_place_and_time(text, totals):
    event = annotate(text).events[0]
    assert (stated(event, "cases"), stated(event, "deaths")) == totals


def test_a_count_for_several_countries_is_marked():
    event = annotate("There were 69 cases of Ebola in Guinea, Liberia and Sierra Leone.").events[0]
    assert [(count.value, count.worldwide) for count in event.counts] == [(69, True)]


def test_background_deep_in_a_report_is_no_outbreak():
    text = "Nigeria has 40 cases of Lassa fever. " * 4 + "The country also faces an outbreak of cholera."
    assert [event.assertion for event in annotate(text).events] == ["affirmed", "general"]


def test_the_totals_of_a_survey_belong_to_no_country():
    text = "There have been 900 cases of dengue this year. Mali has 30 cases of dengue. Peru and Chad are on alert."
    events = annotate(text, title="Dengue - Global situation").events
    assert [(event.country, event.cases) for event in events] == [("", 900), ("ML", 30)]


@pytest.mark.parametrize("only_with_condition", [False, True])
def test_a_document_gives_the_same_in_any_batch(only_with_condition):
    texts = [Document(case.partition(" => ")[0]) for case in EVENTS] + [Document("Вспышка кори")]
    annotate_all = partial(Annotator.load().annotate_all, only_with_condition=only_with_condition)
    assert list(map(to_message, annotate_all(texts))) == [to_message(annotate_all([text])[0]) for text in texts]


def totals_by_country(text, **options):
    return {
        event.country: (stated(event, "cases"), stated(event, "deaths")) for event in annotate(text, **options).events
    }


def test_a_count_is_of_the_country_that_heads_its_section():
    text = (
        "Ebola is spreading.\n\nGuinea\n\nEbola has hit Guinea.\n\nThere are 328 cases and 208 deaths."
        "\n\nSierra Leone\n\nTeams are at work.\n\nThere are 79 cases and 6 deaths."
    )
    assert totals_by_country(text) == {"GN": (328, 208), "SL": (79, 6)}


def test_a_report_that_opens_with_the_world_total_is_a_survey():
    text = (
        "A total of 409 222 cholera cases and 4738 deaths were reported globally. "
        "During the same period in 2023, 510 638 cases were reported.\n\n"
        "Chad confirmed a cholera outbreak. The country reported 776 cases, including 53 deaths.\n\n"
        "Yemen has 900 cholera cases.\n\n"
        "Sudan has reported 48 768 cholera and acute watery diarrhoea cases, along with 1094 deaths. "
        "In the northern state, 3687 cases and 26 deaths have been reported."
    )
    assert totals_by_country(text) == {"": (409222, 4738), "TD": (776, 53), "YE": (900, None), "SD": (48768, 1094)}


def test_one_of_several_countries_is_not_given_the_world_total():
    text = "Oman and Qatar have each reported new cases of MERS. Globally, 900 cases and 300 deaths have been notified."
    assert totals_by_country(text) == {"OM": (None, None), "QA": (None, None)}


def test_a_name_of_one_period_still_means_something_outside_it():
    names = Annotator.load().default.lexicon.names
    assert [spelling for spelling, meanings in names.items() if all(name.period for name in meanings)] == []
    assert annotate("New flu kills 5 in Peru").events[0].condition_id == "influenza"
