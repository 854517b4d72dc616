import pytest

from tests.support.archive import day, history, noise, report, reports
from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import InvalidArgument
from tocsin_signals.detectors import NAMES


def steady(first, last, count, **options):
    return [each for number in range(first, last) for each in reports(number, count, **options)]


@pytest.mark.parametrize("kind", ["news", "official"])
@pytest.mark.parametrize(
    ("condition", "options", "rule"),
    [
        ("ebola", {}, "high-consequence"),
        ("anthrax", {}, "rare"),
        ("mystery", {"condition_kind": "unexplained"}, "unexplained"),
    ],
)
def test_one_trusted_report_of_a_grave_condition_is_enough(archive, kind, condition, options, rule):
    archive.store(report(0, condition, kind=kind, **options))
    assert archive.alerts() == {0: [rule]}


def test_posts_need_several_different_stories(archive):
    archive.store([report(0, "ebola", kind="posts", text="ebola in my town omg", id=str(n)) for n in range(9)])
    archive.store(report(1, "ebola", kind="posts"))
    assert archive.alerts() == {}
    archive.store(report(2, "ebola", kind="posts"))
    assert archive.alerts() == {2: ["high-consequence"]}


def test_a_newspaper_that_repeats_a_post_vouches_for_it(archive):
    words = "Ebola confirmed at the district hospital"
    archive.store(report(0, "ebola", kind="posts", text=words), report(1, "ebola", text=words))
    assert (archive.alerts(), archive.signal().stories) == ({1: ["high-consequence"]}, 1)


def test_doubtful_reports_add_up(archive):
    archive.store(report(0, "ebola", score=0.6), report(3, "ebola", score=0.7))
    assert list(archive.alerts()) == [3]


def test_the_first_day_is_neither_a_flood_nor_silent(archive):
    common = [each for name in ("influenza", "measles", "malaria") for each in reports(0, 5, name)]
    archive.store(common, report(0, "dengue", deaths=12), report(0, "mumps", kind="official"), report(0, "ebola"))
    alerted = {signal.condition: list(signal.detectors) for signal in archive.signals() if signal.alerts}
    assert alerted == {"dengue": ["no-baseline"], "mumps": ["official"], "ebola": ["high-consequence"]}
    assert {s.priority for s in archive.signals() if not s.alerts} == {pb.SIGNAL_PRIORITY_BACKGROUND}


def test_a_common_condition_alerts_when_it_is_new_to_the_area_and_not_when_it_returns(archive):
    archive.store(
        history(0, 600), report(40, "measles"), report(140, "measles"), report(540, "measles"), report(70, "influenza")
    )
    assert archive.alerts() == {40: ["new-to-area"], 540: ["new-to-area"]}


def test_a_large_new_feed_does_not_make_everything_new(archive):
    archive.store(history(0, 60, 2), noise(60, 200, source="big"), report(60, "measles", source="big"))
    assert archive.alerts() == {}


@pytest.mark.parametrize("kind", ["news", "posts"])
def test_a_common_condition_needs_an_excess(archive, kind):
    archive.store(history(0, 61, 10, kind=kind), steady(0, 60, 3, kind=kind), reports(60, 15, kind=kind))
    assert archive.alerts() == {60: ["excess"]}
    last = archive.signal().days[-1]
    assert last.expected == pytest.approx(3, abs=0.8)
    assert last.stories > last.threshold > last.expected
    assert all(each.stories <= each.threshold for each in archive.signal().days[:-1] if each.HasField("threshold"))


def test_a_new_feed_that_multiplies_everything_is_no_excess(archive):
    feed = [*history(60, 66, 80, source="new"), *steady(60, 66, 12, source="new", tag="n")]
    archive.store(history(0, 66, 20), steady(0, 66, 3), feed)
    assert archive.alerts() == {}


def test_an_outbreak_that_fills_the_archive_is_not_taken_for_a_new_feed(archive):
    archive.store(steady(0, 60, 2), reports(60, 100))
    assert archive.alerts() == {60: ["excess"]}


def test_a_flood_of_posts_does_not_deafen_the_news(archive):
    archive.store(history(0, 61, 5), steady(0, 60, 1), reports(60, 9), noise(60, 500, kind="posts", source="posts"))
    assert archive.alerts() == {60: ["excess"]}


def test_more_of_the_same_raises_no_second_alert(archive):
    archive.store([report(number, cases=100 + number, deaths=4, region="Kisumu") for number in range(90)])
    assert list(archive.alerts()) == [0]


@pytest.mark.parametrize(
    ("first", "later", "rule"),
    [
        ({"cases": 3}, {"deaths": 1}, "first-death"),
        ({"deaths": 0}, {"deaths": 2}, "first-death"),
        ({"host": "animal"}, {"people": True}, "first-human-case"),
        ({"region": "Kisumu"}, {"region": "Mombasa"}, "new-region"),
        ({"cases": 30}, {"cases": 400}, "count-jump"),
        ({"deaths": 5}, {"deaths": 60}, "count-jump"),
    ],
)
def test_a_real_escalation_alerts_again(archive, first, later, rule):
    archive.store(report(0, "avian influenza", **first), report(3, "avian influenza", **later))
    assert archive.alerts() == {0: ["high-consequence"], 3: [rule]}


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ({"host": "animal"}, {"host": "animal", "deaths": 5000}),
        ({"host": "animal"}, {"cases": 2}),
        ({}, {"region": "Kisumu"}),
        ({"cases": 1}, {"cases": 4}),
        ({"cases": 3}, {"deaths": 9, "kind": "posts"}),
    ],
)
def test_these_are_no_escalations(archive, first, later):
    archive.store(report(0, "avian influenza", **first), report(3, "avian influenza", **later))
    assert list(archive.alerts()) == [0]


@pytest.mark.parametrize("archive_days", [0, 40])
def test_a_jump_in_stories_alerts_again(archive, archive_days):
    archive.store(history(-archive_days, 6, 5), report(0), reports(5, 25, "cholera"))
    assert archive.alerts()[5] == ["story-jump"]


def test_further_regions_are_gathered_into_ever_rarer_alerts(archive):
    archive.store([report(number, region=f"County {number}") for number in range(60)])
    assert 3 <= len(archive.alerts()) <= 5
    assert "and" in archive.signal().alerts[-1].reason


def test_a_long_silence_ends_a_signal(archive):
    archive.store(report(0), report(30), report(61))
    assert [(s.first_day, s.last_day) for s in archive.signals()] == [(day(0), day(30)), (day(61), day(61))]


def test_reports_with_no_place_join_a_visible_signal(archive):
    archive.store(report(0, "ebola", ""), report(1, "measles", ""), report(2, "cholera", place_assumed=True))
    found = [(signal.title, signal.place_assumed, len(signal.alerts)) for signal in archive.signals()]
    assert found == [
        ("Cholera in Kenya", True, 1),
        ("Ebola, place unknown", False, 1),
        ("Measles, place unknown", False, 0),
    ]


def test_totals_are_never_added_and_conflicts_are_shown(archive):
    archive.store(
        report(0, cases=40, deaths=0),
        report(5, cases=120, text="So far 120 are ill."),
        report(6, cases=90, kind="official", text="The ministry counts 90."),
        report(6, cases=100, text="Doctors speak of 100."),
        report(7, cases=9000, kind="posts"),
    )
    signal = archive.signal()
    assert (signal.cases, signal.deaths, signal.HasField("deaths")) == (90, 0, True)
    assert [(c.value, c.conflicting, c.sentence) for c in signal.counts if c.kind == "cases"] == [
        (90, False, "The ministry counts 90."),
        (100, True, "Doctors speak of 100."),
        (120, True, "So far 120 are ill."),
    ]


def test_priority_follows_the_harm(archive):
    archive.store(
        report(0, "ebola", cases=60, deaths=30),
        report(0, "cholera"),
        report(0, "mumps", kind="official"),
        report(0, "malaria"),
    )
    ranked = sorted(archive.signals(), key=lambda signal: -signal.priority_score)
    assert [signal.condition for signal in ranked] == ["ebola", "cholera", "mumps", "malaria"]
    assert [signal.priority for signal in ranked] == [4, 3, 2, 1]


def test_phases_follow_the_first_alert_and_the_stories(archive):
    archive.store([report(number) for number in range(20)])
    assert (archive.signal().new_until, archive.signal().ongoing_until) == (day(6), day(22))


def test_a_named_country_has_a_signal_for_each_region(archive):
    archive.store(
        report(0, region="Kisumu"),
        report(1, region="Mombasa"),
        report(2),
        report(0, "cholera", "UG", id="u", region="Gulu"),
    )
    archive.call("UpdateAlertPolicy", policy={"regional_countries": {"names": ["Kenya"]}})
    archive.call("UpdateSignals")
    titles = ["Cholera in Kenya", "Cholera in Kisumu, Kenya", "Cholera in Mombasa, Kenya", "Cholera in Uganda"]
    assert [(signal.title, signal.stories) for signal in archive.signals()] == [(title, 1) for title in titles]
    assert len(archive.call("ListStories", signal_id=archive.signals()[1].id).stories) == 1


def test_conditions_can_be_watched_and_muted(archive):
    archive.store(report(0, "measles"), report(1, "cholera"))
    lists = {"watched_conditions": {"names": ["measles"]}, "muted_conditions": {"names": ["Cholera"]}}
    archive.call("UpdateAlertPolicy", policy=lists)
    archive.call("UpdateSignals")
    assert archive.alerts() == {0: ["watched"]}


@pytest.mark.parametrize("detector", NAMES)
def test_every_published_detector_can_serve_the_index(archive, detector):
    archive.call("UpdateAlertPolicy", policy={"detector": detector})
    usual = [each for number in range(70) for each in reports(number, 1 + number % 3)]
    archive.store(usual, reports(70, 30))
    assert archive.alerts()[70] in ([detector], ["story-jump"])
    assert archive.signal().days[-1].threshold < 30


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({"sensitivity": 11}, "from 0 to 10"),
        ({"sensitivity": float("nan")}, "from 0 to 10"),
        ({"quiet_days": 0}, "from 7 to 365"),
        ({"detector": "magic"}, "Choose from excess"),
        ({"regional_countries": {"names": ["Atlantis"]}}, "no country 'Atlantis'"),
    ],
)
def test_a_bad_policy_is_refused(archive, policy, cause):
    with pytest.raises(InvalidArgument, match=cause):
        archive.call("UpdateAlertPolicy", policy=policy)
    assert archive.call("GetAlertPolicy").sensitivity == 5


def test_a_condition_that_keeps_recurring_needs_a_second_story_or_an_official_report(archive):
    archive.store([report(number, "avian influenza") for number in (0, 10, 20, 100, 103, 160)])
    archive.store(report(220, "avian influenza", kind="official"))
    assert list(archive.alerts()) == [0, 103, 220]


def test_a_rare_condition_that_returns_within_a_year_alerts_as_a_cluster(archive):
    archive.store(report(0, "anthrax"), report(60, "anthrax", cases=1), report(120, "anthrax", cases=14))
    assert list(archive.alerts()) == [0, 120]


def test_a_large_count_is_an_excess_unless_such_counts_are_usual(archive):
    counts = {0: 8, 30: 400, 100: 20}
    archive.store(history(-9, 101), [report(number, "dengue", cases=cases) for number, cases in counts.items()])
    archive.store([report(number, "malaria", cases=900) for number in (0, 30, 60)])
    assert archive.alerts() == {30: ["large-count"]}


def test_what_a_long_report_mentions_in_passing_raises_no_alert(archive):
    long = report(0, "ebola", text="An outbreak. " * 200)
    for condition, country, counts in (
        ("cholera", "KE", {"cases": 9}),
        ("ebola", "UG", {}),
        ("anthrax", "US", {"cases": 2}),
    ):
        (other,) = report(0, condition, country, **counts).annotation.events
        other.evidence[0].start, other.evidence[0].end = 1300, 1312
        long.annotation.events.append(other)
    archive.store(long)
    found = [(signal.title, len(signal.alerts)) for signal in archive.signals()]
    assert found == [("Anthrax in United States", 1), ("Ebola in Kenya", 1), ("Ebola in Uganda", 0)]


def test_a_world_total_is_not_given_to_a_country(archive):
    counts = [{"kind": "cases", "value": 510_000, "worldwide": True}, {"kind": "deaths", "value": 12}]
    archive.store(report(0, cases=510_000, deaths=12, counts=counts))
    assert (archive.signal().HasField("cases"), archive.signal().deaths) == (False, 12)


def test_an_official_report_that_passes_the_filter_is_enough(archive):
    archive.store(report(0, "anthrax", kind="official", score=0.5), report(1, "ebola", score=0.5))
    assert archive.alerts() == {0: ["rare"]}


def test_stated_cases_make_a_report_clearer(archive):
    archive.store(report(0, "anthrax", score=0.8, cases=26), report(1, "anthrax", "UG", score=0.8))
    assert list(archive.alerts()) == [0]


@pytest.mark.parametrize(
    ("assertion", "score", "signals"), [("general", 0.99, 1), ("general", 0.8, 0), ("negated", 0.99, 0)]
)
def test_a_sure_filter_makes_up_for_a_missing_word_of_illness(archive, assertion, score, signals):
    archive.store(report(0, assertion=assertion, score=score))
    assert len(archive.signals()) == signals


def test_a_long_signal_has_only_one_first_death(archive):
    archive.store([report(number, "ebola", deaths=2 if number == 0 else None) for number in range(0, 201, 20)])
    archive.store(report(201, "ebola"), report(205, "ebola", deaths=3))
    assert list(archive.alerts()) == [0, 201]


def test_a_doubtful_story_does_not_keep_a_condition_from_being_new(archive):
    archive.store(history(0, 60), report(40, "dengue", score=0.6), report(53, "dengue"))
    assert archive.alerts() == {53: ["new-to-area"]}
