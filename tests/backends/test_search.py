"""Search on a small invented archive, in which every answer can be worked out by hand."""

import pytest

from tests.support.archive import day, noise, report
from tests.support.replica import counts
from tocsin.v1.annotation_pb2 import Event
from tocsin.v1.search_pb2 import CompleteNameRequest
from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.call import Call

KISUMU = {"place": "Kisumu", "region": "Nyanza", "latitude": -0.1, "longitude": 34.75, "who_region": "AFRO"}
GULU = {"place": "Gulu", "latitude": 2.77, "longitude": 32.3, "who_region": "AFRO"}
ADAK = {"place": "Adak", "latitude": 51.88, "longitude": -176.66, "who_region": "AMRO"}
KENYA, UGANDA = "Cholera in Kenya", "Cholera in Uganda"
FLU, EBOLA = "Avian influenza in United States", "Ebola in Democratic Republic of the Congo"
CHOLERA = {"icd9": "001.9", "who_region": "AFRO"}


@pytest.fixture(scope="module")
def archive(shared):
    ebola = report(98, "ebola", id="e", text="Nurses fell ill in Équateur.", flags=["health_workers"], deaths=9)
    ebola.annotation.events[0].MergeFrom(
        Event(country="CD", country_name="Democratic Republic of the Congo", place="Bikoro")
    )
    (chinese,), (long,) = noise(50), noise(60)
    chinese.document.text = "广东省报告霍乱病例🦠tocsin"
    long.document.title = "Market report"
    long.document.text = "Prices held. " * 80 + "Then 🦠 the flooding closed the roads. " + "Prices held. " * 80
    shared.store(
        report(0, id="k1", text="Floods closed the clinics as cholera spread.", cases=40, icd9="001.9", **KISUMU),
        report(
            8,
            id="k2",
            text="Vaccines reached lakeside villages.",
            cases=90,
            kind="official",
            source="ministry",
            **CHOLERA,
        ),
        report(40, "cholera", "UG", id="u", text="The clinics closed after floods.", cases=5, icd9="001.9", **GULU),
        report(90, "avian influenza", "US", id="f", text="Hens culled, unlike in cholera.", host="animal", **ADAK),
        [ebola, chinese, long],
    )
    return shared


def titles(archive, query="", **options):
    return [hit.signal.title for hit in archive.find_signals(query, **options).hits]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", {KENYA, UGANDA, FLU, EBOLA}),
        ("bird flu", {FLU}),
        ('"Bird flu"', {FLU}),
        ("influenza", {FLU}),
        ("DRC", {EBOLA}),
        ("ebola in the drc", {EBOLA}),
        ("cholera", {KENYA, UGANDA}),
        ('"cholera"', {KENYA, UGANDA, FLU}),
        ("cholera -kenya", {UGANDA}),
        ("cholera NOT Kenya", {UGANDA}),
        ("-bird flu -cholera", {EBOLA}),
        ("flooding clinic", {KENYA, UGANDA}),
        ('"clinics closed"', {UGANDA}),
        ("“closed the clinics”", {KENYA}),
        ('floods -"clinics closed"', {KENYA}),
        ("hens OR nurses", {FLU, EBOLA}),
        ("cholera kenya OR DRC", {KENYA}),
        ("EQUATEUR", {EBOLA}),
        ("gulu", {UGANDA}),
        ("host:animal", {FLU}),
        ("country:uganda OR country:us", {UGANDA, FLU}),
        ('-condition:"bird flu" who_region:afro', {KENYA, UGANDA}),
        ('hens" (AND', {FLU}),
        ('OR " - * NOT', {KENYA, UGANDA, FLU, EBOLA}),
        ("title:hens NEAR/2 {x} ^y \\ \0", set()),
    ],
)
def test_what_a_query_finds(archive, query, expected):
    assert set(titles(archive, query)) == expected


def test_a_query_says_how_it_read_names(archive):
    readings = archive.find_signals("bird flu DRC").readings
    assert [(each.text, each.facet, each.value) for each in readings] == [
        ("bird flu", "condition", "avian-influenza"),
        ("DRC", "country", "CD"),
    ]


def test_filters_by_name_day_and_box(archive):
    assert titles(archive, condition="Vibrio cholerae", country=["ug", "USA"]) == [UGANDA]
    assert set(titles(archive, since=day(4), until=day(40))) == {KENYA, UGANDA}
    assert set(titles(archive, alerted_since=day(90))) == {FLU, EBOLA}
    assert titles(archive, box=(-0.1, 34.75, -0.1, 34.75)) == [KENYA]
    assert titles(archive, box=(0, 170, 90, -170)) == [FLU]
    assert len(titles(archive, box=(-90, -180, 90, 180))) == 3


def test_every_facet_is_counted_and_labelled(archive):
    found = archive.find_signals(facets="*", today=day(99))
    assert counts(found) | {"detector": None, "priority": None} == {
        "time": {"past_day": 1, "past_week": 1, "past_month": 2, "past_year": 4},
        "phase": counts(found)["phase"],
        "priority": None,
        "status": {"new": 4},
        "condition": {"cholera": 2, "avian-influenza": 1, "ebola": 1},
        "country": {"CD": 1, "KE": 1, "UG": 1, "US": 1},
        "condition_country": {"avian-influenza|US": 1, "cholera|KE": 1, "cholera|UG": 1, "ebola|CD": 1},
        "who_region": {"AFRO": 2, "AMRO": 1},
        "region": {"Nyanza|KE": 1},
        "place": {"Adak|US": 1, "Bikoro|CD": 1, "Gulu|UG": 1, "Kisumu|KE": 1},
        "detector": None,
        "icd9_chapter": {"001-139": 2},
        "icd9_category": {"001": 2},
        "host": {"human": 3, "animal": 1},
        "flag": {"health_workers": 1},
        "source_kind": {"news": 4, "official": 1},
        "source": {"wire": 4, "ministry": 1},
    }
    labels = {value.value: value.label for facet in found.summary.facets for value in facet.values}
    assert [labels[value] for value in ("cholera|KE", "Gulu|UG", "001")] == [
        "Cholera, Kenya",
        "Gulu, Uganda",
        "001 Cholera",
    ]


def test_each_count_is_what_choosing_its_value_finds(archive):
    for today in (day(99), day(103)):
        for facet, values in counts(
            archive.find_signals(facets=["phase", "priority", "detector"], today=today)
        ).items():
            for value, count in values.items():
                hits = archive.find_signals(today=today, **{facet: value}).hits
                assert len(hits) == count
                assert facet != "phase" or {hit.phase for hit in hits} == {value}


def test_a_facet_ignores_its_own_selection_and_keeps_chosen_values(archive):
    chosen = {"host": "human", "source": ["ministry", "nobody"], "since": day(0)}
    found = archive.find_signals(facets=["host", "source", "country"], facet_size=1, **chosen)
    assert found.total == 1
    assert counts(found) == {
        "host": {"human": 1},
        "source": {"wire": 3, "ministry": 1, "nobody": 0},
        "country": {"KE": 1},
    }
    assert [value.selected for value in found.summary.facets[1].values] == [False, True, True]
    assert [facet.more for facet in found.summary.facets] == [False, True, False]


@pytest.mark.parametrize(
    ("order_by", "expected"),
    [
        ("", [EBOLA, FLU, UGANDA, KENYA]),
        ("cases desc, deaths", [KENYA, UGANDA, FLU, EBOLA]),
        ("country", [EBOLA, KENYA, UGANDA, FLU]),
        ("condition desc, first_day", [EBOLA, KENYA, UGANDA, FLU]),
        ("stories desc", [KENYA, EBOLA, FLU, UGANDA]),
        ("relevance", [EBOLA, FLU, UGANDA, KENYA]),
    ],
)
def test_pages_follow_the_order(archive, order_by, expected):
    found, token = [], ""
    for _ in expected:
        page = archive.find_signals(order_by=order_by, page_size=1, page_token=token, facets="" if token else "host")
        found, token = [*found, page.hits[0].signal.title], page.next_page_token
    assert (found, token) == (expected, "")


def test_relevance_puts_the_better_match_first(archive):
    first = archive.find_documents("vaccines OR lakeside OR hens", order_by="relevance", page_size=1)
    rest = archive.find_documents(
        "vaccines OR lakeside OR hens", order_by="relevance", page_token=first.next_page_token
    )
    assert [hit.id for hit in (*first.hits, *rest.hits)] == ["k2", "f"]


def test_a_query_of_many_names_stays_within_what_a_back_end_takes(archive):
    names = " OR ".join(["bird flu", "influenza", "cholera", "ebola", "plague", "hepatitis", "malaria", "USA"] * 8)
    assert archive.find_signals(names, order_by="relevance", highlight=True).total == 4


def test_the_histogram_has_every_bar_and_can_zoom(archive):
    def bars(**options):
        summary = archive.find_signals(**options).summary
        return summary.histogram_interval, [(bar.first_day, bar.count) for bar in summary.histogram]

    months = [("2024-01-01", 1), ("2024-02-01", 1), ("2024-03-01", 1), ("2024-04-01", 1)]
    assert bars(histogram="month") == bars(histogram="month", until=day(9)) == ("month", months)
    assert bars(histogram="week", until=day(9), zoom_histogram=True) == ("week", [(day(0), 1), (day(7), 1)])
    days = [(day(number), int(number in (0, 8))) for number in range(9)]
    assert bars(histogram="auto", country="KE") == ("day", days)
    assert bars(histogram="auto", query="nothing") == ("month", [])


def test_map_points_lie_in_the_box_and_select_their_signals(archive):
    points = archive.find_signals(map_points=10, box=(-5, 30, 5, 40)).summary.map_points
    assert [(each.name, each.country, each.latitude, each.count) for each in points] == [
        ("Kisumu", "KE", -0.1, 1),
        ("Gulu", "UG", 2.77, 1),
    ]
    assert titles(archive, point=points[1].value) == [UGANDA]
    assert archive.find_signals(map_points=2).summary.more_map_points


def test_documents_are_found_whatever_became_of_them(archive):
    def ids(query="", **options):
        return [hit.id for hit in archive.find_documents(query, **options).hits]

    assert ids("cholera") == ["f", "u", "k2", "k1"]
    assert ids("霍乱") == ids("tocsin") == ["noise-50-0"]
    assert ids("乱霍") == []
    assert ids(order_by="source, cases desc", outcome="in_signal")[:2] == ["k2", "k1"]
    assert counts(archive.find_documents(facets="outcome")) == {"outcome": {"in_signal": 5, "no_condition": 2}}
    assert archive.find_documents("hens", whole=True).hits[0].stored.annotation.events[0].host == "animal"


def test_highlights_point_at_the_words_that_matched(archive):
    def marked(highlight):
        return [highlight.text[span.start : span.end] for span in highlight.matches]

    (hit,) = archive.find_documents("market flood road", highlight=True).hits
    assert (marked(hit.headline), marked(hit.passage)) == (["Market"], ["flooding", "roads"])
    assert hit.passage.text[0] == hit.passage.text[-1] == "…" and len(hit.passage.text) < 250
    (hit,) = archive.find_signals('equateur -hens "fell ill"', highlight=True).hits
    assert marked(hit.headline) == ["fell ill", "Équateur"]


def test_names_are_completed_with_their_counts(archive):
    def first(prefix):
        found = archive.search.CompleteName(CompleteNameRequest(prefix=prefix), Call()).completions[0]
        return found.facet, found.value, found.synonym.lower(), found.signals

    assert first("chol") == ("condition", "cholera", "", 2)
    assert first("bird f") == ("condition", "avian-influenza", "bird flu", 1)
    assert first("ugan") == ("country", "UG", "", 1)
    assert first("KÍSU") == ("place", "Kisumu|KE", "", 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colour": "red"}, "no facet 'colour'"),
        ({"facets": "tag"}, "no facet 'tag'"),
        ({"status": "open"}, "Choose from new"),
        ({"condition": "xyzzy"}, "no condition 'xyzzy'"),
        ({"since": "March"}, "not an ISO 8601 date"),
        ({"since": day(2), "until": day(1)}, "before it begins"),
        ({"box": (5, 0, 1, 1)}, "south below north"),
        ({"order_by": "size"}, "Cannot sort signals by 'size'"),
        ({"page_token": "abc"}, "does not belong"),
        ({"histogram": "hour"}, "bars are"),
        ({"query": " ".join(f"w{number}" for number in range(65))}, "65 terms"),
    ],
)
def test_a_bad_request_names_its_cause(archive, options, cause):
    with pytest.raises(InvalidArgument, match=cause):
        archive.find_signals(**options)
