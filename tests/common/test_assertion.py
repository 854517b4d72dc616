import re

import pytest

from tocsin_common.assertion import Assertions


def assess(marked):
    """Assess the spans that are written in [brackets]."""
    spans = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer(r"\[.*?\]", marked))]
    text = re.sub(r"[\[\]]", "", marked)
    return text, Assertions.load("clinical").assess(text, spans)


@pytest.mark.parametrize(
    ("marked", "kinds"),
    [
        ("Denies [fever], [chills] or [cough] but has a [rash].", "negated negated negated affirmed"),
        ("No [fever]. [Cough] since Monday.", "negated affirmed"),
        ("No [fever]\nCough and [rash]", "negated affirmed"),
        ("There was no sign\nof [pneumonia].", "negated"),
        ("Serologies for [HIV], [syphilis] and [hepatitis B] were negative.", "negated negated negated"),
        ("[Pneumonia] was ruled out.", "negated"),
        ("[Pneumonia] cannot be ruled out.", "uncertain"),
        ("No change in the [effusion].", "affirmed"),
        ("Return if [fever] develops.", "hypothetical"),
        ("History of [asthma].", "historical"),
        ("A 3-day history of [fever].", "affirmed"),
        ("[Appendicitis] in 1998.", "historical"),
        ("Her mother had [breast cancer].", "someone_else"),
        ("Mother reports he has [fever].", "affirmed"),
        ("[Diabetes without complications] and [gout].", "affirmed affirmed"),
    ],
)
def test_clinical_cues(marked, kinds):
    assert [assertion.kind for assertion in assess(marked)[1]] == kinds.split()


def test_an_assertion_gives_its_cue_and_scope():
    text, (assertion,) = assess("İ 😷 She is negative for [influenza A], but coughs.")
    assert text[slice(*assertion.cue)] == "is negative for"
    assert text[slice(*assertion.scope)] == "influenza A"
