from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tocsin_common import icd9
from tocsin_icd9.audit import audit
from tocsin_icd9.matching.concepts import thesaurus
from tocsin_icd9.matching.context import code_for
from tocsin_icd9.matching.mentions import Mention
from tocsin_icd9.matching.titles import readings
from tocsin_icd9.search import search

LINES = Path(__file__).with_name("notes.tsv").read_text("utf-8").splitlines()
NOTES = [line.replace("\\n", "\n").partition("\t")[::2] for line in LINES if not line.startswith("#")]


def assigned(coder, text):
    return {coder.tree.ids[code] for code in np.flatnonzero(coder.code(text).scores >= coder.threshold)}


@pytest.mark.parametrize(("text", "codes"), NOTES)
def test_a_note_gets_its_codes(matcher, text, codes):
    assert assigned(matcher, text) == set(codes.split())


def test_line_ends_and_capitals_change_nothing(matcher):
    note = "Past medical history:\nhypertension\nStroke\n\nAssessment:\nAtrial fibrillation. No fever."
    for variant in (note, note.replace("\n", "\r\n"), note.upper()):
        assert assigned(matcher, variant) == {"401.9", "V12.54", "427.31"}


def test_evidence_points_at_the_words(matcher):
    text = "😷 Denies cough. She has atrial\nfibrillation."
    coded, index = matcher.code(text), matcher.tree.index
    ((start, end, _),) = coded.explain(index["427.31"]).passages
    assert text[start:end] == "atrial\nfibrillation"
    assert coded.excluded[index["786.2"]].assertion == "negated"


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("type 2 diabetes", "type 2 diabetes"),
        ("Seen today. She has Type II diabetes.", "Type II diabetes"),
        ("Seen today. A rare phenotype diabetes.", "diabetes"),
    ],
)
def test_evidence_holds_the_whole_name(matcher, text, cue):
    ((start, end, _),) = matcher.code(text).explain(matcher.tree.index["250.00"]).passages
    assert text[start:end] == cue


def test_a_long_note_is_read_to_its_end(matcher):
    assert assigned(matcher, "No fever today. " * 250 + "She has gout.") == {"274.9"}


def test_a_misspelt_phrase_is_offered_and_not_assigned(matcher):
    scores = matcher.code("pyelonefritis").scores
    assert matcher.tree.ids[scores.argmax()].startswith("590")
    assert scores.max() < matcher.threshold


def test_a_vague_mention_yields_to_a_far_likelier_code_for_the_whole_phrase(matcher):
    assert matcher.tree.ids[matcher.code("toxoplasmma infection").scores.argmax()].startswith("130")
    assert "136.9" not in assigned(matcher, "toxoplasmma infection")


def test_every_term_leads_to_a_billable_code(matcher):
    assert matcher.tree.is_leaf[matcher.lexicon.codes].all()
    for assertion in ("historical", "someone_else"):
        mentions = (
            Mention(code, 0, 0, 0, frozenset(), 0, True, 0, "chosen", assertion) for code in matcher.lexicon.codes[::20]
        )
        assert matcher.tree.is_leaf[list(set(map(code_for, mentions)) - {None})].all()


def test_a_title_asks_only_for_what_it_states():
    whole = next(readings(icd9.lookup("250.00").title, thesaurus()))
    assert (whole.required, whole.default) == ({"diabet"}, True)
    assert [len(one.required) for one in readings("Other malaise and fatigue", thesaurus())] == [2, 1, 1]


PIECES = [
    "no",
    "fever",
    "history of",
    "Family history:",
    "PMH:",
    "\n",
    ",",
    ".",
    "and",
    "MI",
    "İ",
    "(",
    "kidney",
    "2",
    "?",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=25).map(" ".join))
def test_any_text_gives_scores_and_spans_in_range(matcher, text):
    coded = matcher.code(text)
    assert 0 <= coded.scores.min() <= coded.scores.max() <= 1
    for code in np.flatnonzero(coded.scores):
        assert all(0 <= start < end <= len(text) for start, end, _ in coded.explain(code).passages)


@pytest.mark.parametrize(
    ("query", "first"),
    [("heart attack", "410.90"), ("CHF", "428.0"), ("0010", "001.0"), ("v10", "V10"), ("tularem", "021")],
)
def test_search_finds_codes_by_words_and_numbers(matcher, query, first):
    assert search(query, matcher)[0].code.startswith(first)


def test_an_audit_gives_each_code_a_verdict(matcher):
    text, index = "Pneumonia and type 1 diabetes, with gout and asthma. No hypertension.", matcher.tree.index
    verdicts = audit(matcher, text, [index[code] for code in ("486", "401.9", "250.40", "820.8", "493")])
    assert [(matcher.tree.ids[one.code], one.verdict) for one in verdicts] == [
        ("486", "supported"),
        ("401.9", "contradicted"),
        ("250.40", "related"),
        ("820.8", "unsupported"),
        ("493", "supported"),
        ("250.01", "missing"),
        ("274.9", "missing"),
    ]
