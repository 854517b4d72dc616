"""The work of annotating grows in proportion to the text. It is counted in calls, which no load can change."""

import cProfile
import pstats

import pytest

from tocsin_ner.annotator import Annotator


def calls(annotator, text):
    with cProfile.Profile() as profile:
        annotator.annotate(text)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "unit",
    [
        "CHOLERA KILLS 40 IN ZAMBIA ",
        "12 cases of cholera in Peru and no measles in Chad, ",
        "a man, a boy and two girls died, ",
    ],
)
def test_an_endless_sentence_takes_work_in_proportion_to_its_length(unit):
    annotator = Annotator.load()
    annotator.annotate(3 * unit)
    small, large = (calls(annotator, f"The flu of the year: {unit * times}") for times in (200, 800))
    assert large < 5 * small
