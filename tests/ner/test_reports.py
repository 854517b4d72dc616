"""Reports with a summary, headings and a history of the disease. The texts are invented."""

from datetime import date

import pytest

from tocsin_ner.annotator import Annotator

ADVICE = "\n\nAdvice\n\nPeople should wash their hands."


def events(text, title=""):
    """Each affirmed event as (condition, country, cases, deaths)."""
    found = Annotator.load().annotate(text, title=title, published=date(2024, 2, 6)).events
    return [
        (event.condition.id, event.place and event.place.country, event.cases, event.deaths)
        for event in found
        if event.assertion == "affirmed"
    ]


def report(summary, account=""):
    return f"Summary\n\n{summary}\n\nCurrent situation\n\n{account}{ADVICE}"


@pytest.mark.parametrize(
    "history",
    [
        "Ghana has had a total of 410 Lassa fever cases, including 90 deaths.",
        "In 2023, 41 cases of Lassa fever and 9 deaths were reported in Ghana.",
        "In 2023, 9 deaths from Lassa fever were reported in Ghana.",
    ],
)
def test_the_summary_gives_the_totals(history):
    assert events(report("Ghana has reported 12 cases of Lassa fever.", history)) == [("lassa-fever", "GH", 12, None)]


@pytest.mark.parametrize(
    ("later", "cases"),
    [("To date, Ghana has had 410 Lassa fever cases.", 3), ("As of 4 February, Ghana has 19 Lassa fever cases.", 19)],
)
def test_after_a_summary_explains_the_disease_only_dated_counts_are_news(later, cases):
    summary = f"Ghana has reported 3 cases of Lassa fever.\n\nLassa fever is a viral disease of rodents. {later}"
    assert events(report(summary))[0][2] == cases


def test_a_summary_of_new_cases_leaves_the_total_to_the_account():
    text = report("Ghana has reported 3 new cases of Lassa fever.", "There are now a total of 19 Lassa fever cases.")
    assert events(text)[0][2] == 19


def test_the_background_gives_no_totals_and_no_other_outbreak():
    text = (
        "Polio has been confirmed in Togo. Teams are in Lomé. Tests go on in Lomé.\n\nRisk assessment\n\n"
        "A storm has left 9000 people affected and 40 people dead.\n\nBenin has reported 30 cases of polio."
    )
    assert events(text) == [("polio", "TG", None, None)]


def test_a_text_that_opens_with_its_background_keeps_its_counts():
    assert events("Background\n\nTogo has an outbreak of cholera. There are 30 cases.") == [("cholera", "TG", 30, None)]


@pytest.mark.parametrize(
    "history",
    [
        "Since 1998, a total of 480 cases have been reported.",
        "It was first found in 1998. Since then, 480 cases have been reported.",
        "It has struck 50 districts since 1998. Most of these saw a total of 480 cases.",
    ],
)
def test_a_sum_over_decades_is_no_total(history):
    text = f"Peru has confirmed an outbreak of plague. Teams are in Lima. Tests go on in Lima.\n\n{history}"
    assert events(text) == [("plague", "PE", None, None)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Under the Public Health Act (1984), doctors have notified 48 cases.",
        "It is the worst outbreak since 1998, with 48 cases.",
    ],
)
def test_a_year_that_dates_no_count_does_not_make_it_history(sentence):
    text = f"Peru has confirmed an outbreak of plague. Teams are in Lima. Tests go on in Lima.\n\n{sentence}"
    assert events(text) == [("plague", "PE", 48, None)]


def test_a_disease_that_the_summary_leaves_out_is_no_outbreak_and_no_diagnosis():
    account = "Adenovirus was confirmed in 20 cases in Chile. Tests found 9 cases of adenovirus infection."
    text = report("Chile has reported 70 cases of an unexplained illness.", account)
    assert events(text) == [("unexplained-illness", "CL", 70, None)]


def test_the_totals_of_a_ship_belong_to_no_country():
    account = (
        "The focal point of Malta notified a cluster of 2 deaths aboard the ship. "
        "Testing conducted in Kenya confirmed hantavirus. In all, 8 cases and 3 deaths have been reported. "
        "The ship has left Chile for Spain."
    )
    found = events(report("There are 8 cases of hantavirus on a cruise ship, including 3 deaths.", account))
    assert found[0] == ("hantavirus-infection", None, 8, 3)
    assert not any(cases or deaths for _, _, cases, deaths in found[1:])


def test_a_summary_that_names_no_country_is_of_the_world():
    account = "Measles cases are rising in Fiji. Chile and Peru are on alert. One clinic saw 4 cases."
    assert events(report("Measles outbreaks have grown in many places.", account))[0] == ("measles", None, None, None)


def test_a_heading_may_have_run_into_its_text():
    account = (
        "Kenya On 2 February, the ministry confirmed 14 cases of mpox. "
        "Uganda In January, mpox was found. One patient is a national of Rwanda. In all, 39 cases have been reported."
    )
    found = events(report("Mpox has spread in Rwanda, Kenya and Uganda.", account), title="Mpox - Africa")
    assert {country: cases for _, country, cases, _ in found} == {None: None, "KE": 14, "UG": 39, "RW": None}


def test_one_of_several_countries_is_given_its_total_and_not_its_new_cases():
    text = "Ghana has 33 new cases of Ebola and 20 new deaths. Togo has 5 cases of Ebola. Ghana now has 460 cases."
    assert {country: cases for _, country, cases, _ in events(text)} == {"GH": 460, "TG": 5}
