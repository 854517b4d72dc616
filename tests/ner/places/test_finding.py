import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.marked import read_cases, unmark
from tocsin_ner.places.spelling import key_of

CASES = read_cases(Path(__file__).with_name("cases.txt"))
PIECES = [
    "Goma",
    "São Paulo",
    "U.S.",
    "İzmir",
    "Zorblavia",
    " village",
    " in ",
    ", ",
    " and ",
    "CA",
    "Lake ",
    "Dr. ",
    "'s",
]
PIECES += ["😷", "\r\n", "e\u0301", "ß", " ", "-", "(", "New ", "York", "\u00a0", "'", ".", "of ", "ʼ", "\u0301"]


@pytest.mark.parametrize("case", CASES)
def test_case(locator, case):
    text, expected = unmark(case)
    _, found = locator.find(text)
    assert [text[each.start : each.end] for each in found] == [text[start:end] for start, end, _ in expected]
    for location, (_, _, meaning) in zip(found, expected, strict=True):
        where, _, what = meaning.partition(" ")
        place = location.place
        assert where in ([place.country, place.region_id] if place.id else [f"?{place.country}"])
        assert what in ("", location.role, place.kind, "demonym" if location.demonym else "")
        assert location.role in (what, "", "qualifier")


def test_a_town_has_its_hierarchy_and_coordinates(locator):
    (location,) = locator.find("Ebola reached Goma.")[1]
    place = location.place
    assert (place.kind, place.region_id, place.country, place.who_region) == ("town", "CD-NK", "CD", "AFRO")
    assert place.country_name == "Democratic Republic of the Congo"
    assert (round(place.latitude), round(place.longitude)) == (-2, 29)


def test_the_sources_country_settles_a_namesake(locator):
    def country(hint):
        return locator.find("Measles is spreading in Hyderabad.", country=hint)[1][0].place.country

    assert [country(""), country("pk"), country("FR")] == ["IN", "PK", "IN"]


def test_the_sources_country_does_not_claim_a_famous_city(locator):
    assert locator.find("Measles is spreading in Paris.", country="US")[1][0].place.country == "FR"


def test_the_title_and_the_text_settle_each_other(locator):
    title, text = locator.find("Two more fell ill in Zorblavia village.", title="Cholera in Malawi")
    assert [(each.start, each.place.country) for each in title + text] == [(11, "MW"), (21, "MW")]


def test_an_unknown_place_lies_in_its_qualifier(locator):
    village, province = locator.find("Ebola struck in Zorblavia, Ituri.")[1]
    assert (village.place.kind, village.place.name, village.place.region_id) == ("unknown", "Zorblavia", "CD-IT")
    assert village.place.latitude == province.place.latitude


def test_masked_spans_are_no_places(locator):
    text = "Marburg spread in Ghana."
    assert [each.place.country for each in locator.find(text, masked=[(0, 7)])[1]] == ["GH"]


def test_a_disease_after_a_name_speaks_for_a_place(locator):
    text = "Wau cholera toll rises"
    assert [each.place.country for each in locator.find(text, masked=[(4, 11)])[1]] == ["SS"]


def test_lower_case_words_of_a_long_text_are_no_places(locator):
    assert locator.find("The report is long. " * 40 + "It mentions lagos.")[1] == []


@pytest.mark.parametrize("text", ["in Sa\u0303o Paulo", "in São\u00a0Paulo", "in São\r\nPaulo", "in SÃO PAULO"])
def test_a_name_is_found_however_it_was_saved(locator, text):
    (location,) = locator.find(text)[1]
    assert (location.start, location.end, location.place.region_id) == (3, len(text), "BR-SP")


@given(st.lists(st.one_of(st.sampled_from(PIECES), st.text(max_size=3)), max_size=25).map("".join))
def test_spans_are_in_order_and_hold_a_name_of_their_place(locator, text):
    end = 0
    for location in locator.find(text)[1]:
        assert end <= location.start < location.end <= len(text)
        end = location.end
        written = text[location.start : end]
        assert written == written.strip()
        if location.place.id.startswith("geonames:") and len(written.split()) == 1:
            assert location.place.id in [place.id for place in locator.look_up(written)]


@given(st.text(alphabet="😷é\u0301ßİ \r\n.", max_size=30))
def test_offsets_count_code_points(locator, before):
    text = f"{before}. Cholera in Malawi"
    assert text[locator.find(text)[1][-1].start :] == "Malawi"


@given(st.text(alphabet=st.characters(min_codepoint=0xC0, max_codepoint=0x17F, categories=["L"]), min_size=1))
def test_composed_and_decomposed_names_have_one_key(name):
    assert key_of(name) == key_of(unicodedata.normalize("NFD", name))


def test_threads_may_share_a_locator(locator):
    texts = [unmark(case)[0] for case in CASES]
    fresh = locator.with_places([])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fresh.find, texts)) == list(map(locator.find, texts))
