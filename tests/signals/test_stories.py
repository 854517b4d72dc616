import pytest
from hypothesis import given
from hypothesis import strategies as st

from tocsin_signals.alerts import stories
from tocsin_signals.alerts.model import NEWS, Publisher, Report, Subject
from tocsin_signals.alerts.stories import COPY_DAYS, fingerprint, fold, resembles

ARTICLE = (
    "Health officials in the lakeside county said on Monday that 41 people had been admitted with cholera since "
    "floods broke the town's main water pipe. Treatment tents have been put up beside the market, and schools will "
    "stay shut until the wells have been chlorinated. The governor asked residents to boil drinking water and to "
    "avoid food sold by the roadside. Neighbouring counties have been put on alert, and a team from the national "
    "laboratory is taking samples along the shore. "
)
WORDS = ["ab", "cd", "ef", "gh", "ij", "kl", "mn", "1", "2"]
BACKGROUND = "The disease spreads through dirty water and can kill within hours. In 2019 it made 5,000 people ill. " * 5


def reported(day, printed):
    return Report(day, "", Subject("cholera", "cholera"), Publisher("wire", NEWS), printed, "")


@pytest.mark.parametrize(
    "copy",
    [
        "UPDATE 2-Cholera kills 12 in flooded lakeside county - WHO",
        "CORRECTED-RPT-Cholera kills 12 in flooded lakeside county: WHO",
        "RT @newsdesk: Cholera kills 12 in flooded lakeside county https://example.org/a1b2",
        "Cholera has killed 12 in the flooded lakeside county, says WHO",
    ],
)
def test_reposts_and_rewrites_are_copies(copy):
    assert resembles(fingerprint("", "Cholera kills 12 in flooded lakeside county"), fingerprint("", copy))


def test_a_shortened_wire_copy_under_another_headline_is_a_copy():
    whole = fingerprint("Cholera follows the floods", ARTICLE + BACKGROUND)
    assert resembles(whole, fingerprint("Dozens in hospital", "(Wire) - " + ARTICLE))


def test_a_post_of_an_articles_headline_is_a_copy():
    title = "Cholera follows floods in lakeside county"
    assert resembles(fingerprint(title, ARTICLE), fingerprint("", f"{title} via @wire"))


@pytest.mark.parametrize(
    "template", ["Cholera has sickened {} people in {}, officials say", "{} cases in {}. " + ARTICLE]
)
def test_one_template_with_other_numbers_or_places_is_another_story(template):
    def filled(number, place):
        return fingerprint(
            "Cholera situation report update", template.format(number, place), place=place, places=[place]
        )

    assert resembles(filled(12, "Kisumu"), filled(12, "Kisumu"))
    assert not resembles(filled(12, "Kisumu"), filled(13, "Kisumu"))
    assert not resembles(filled(12, "Kisumu"), filled(12, "Mombasa"))


def test_numbers_in_words_keep_stories_apart_by_their_totals():
    two, six = (
        fingerprint("", f"Cholera kills {word} in lakeside county", totals=[n]) for word, n in (("two", 2), ("six", 6))
    )
    assert not resembles(two, six)


def test_a_story_runs_on_while_copies_keep_coming_and_starts_anew_after_a_gap():
    same = fingerprint("", "Cholera spreads along the shore")
    assert fold([reported(day, same) for day in (1, 8, 15, 23)]) == [0, 0, 0, 3]


@given(st.lists(st.tuples(st.integers(1, 25), st.sets(st.sampled_from(WORDS))), max_size=25), st.sampled_from([0, 400]))
def test_the_index_finds_exactly_the_copies_that_comparing_all_pairs_does(documents, padding):
    reports = [
        reported(day, fingerprint("", " ".join(sorted(words)) + " " * padding + "."))
        for day, words in sorted(documents, key=lambda each: each[0])
    ]
    copies = [
        any(
            report.day - r.day <= COPY_DAYS and resembles(report.fingerprint, r.fingerprint) for r in reports[:position]
        )
        for position, report in enumerate(reports)
    ]
    assert [first != position for position, first in enumerate(fold(reports))] == copies


@pytest.mark.parametrize("template", ["Clinic {} reports cholera among its patients", "Report {}. " + ARTICLE])
def test_many_reports_in_one_template_are_not_compared_in_pairs(monkeypatch, template):
    compared = []
    monkeypatch.setattr(stories, "resembles", lambda *pair: compared.append(pair) or resembles(*pair))
    assert fold([reported(1, fingerprint("", template.format(100 + n))) for n in range(300)]) == list(range(300))
    assert len(compared) < 300
