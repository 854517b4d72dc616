"""A condition that reaches one country after another stops alerting in each."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.archive import history, report, reports

REACHED = ("AR", "BR", "CL", "DE", "ES", "FR", "GB", "HU", "IT", "JP")


def wave(condition="anthrax"):
    """Ten countries, on days 0 to 9."""
    return [report(number, condition, country) for number, country in enumerate(REACHED)]


def alerts_in_kenya(archive):
    return [rule for signal in archive.signals() if signal.country == "KE" for rule in signal.detectors]


def test_the_first_ten_countries_alert_and_the_next_says_why_not(archive):
    archive.store(wave(), report(10, "anthrax", id="next"))
    assert list(archive.alerts()) == list(range(10))
    (explained,) = archive.call("ExplainDocument", id="next").explanations
    assert "reaching many countries" in explained.signals[0].reason


@pytest.mark.parametrize(
    ("later", "rule"),
    [
        ([report(10, "anthrax", kind="official")], "rare"),
        ([report(10, "anthrax", deaths=3)], "rare"),
        (reports(10, 6, "anthrax"), "excess"),
        ([report(91, "anthrax")], "rare"),
        ([report(10, "measles")], "new-to-area"),
    ],
)
def test_what_still_alerts(archive, later, rule):
    archive.store(history(-30, 95, 3), wave(), later)
    assert rule in alerts_in_kenya(archive)


def test_a_condition_of_high_consequence_or_on_the_watch_list_alerts_in_every_country(archive):
    archive.call("UpdateAlertPolicy", policy={"watched_conditions": {"names": ["anthrax"]}})
    archive.store(wave(), wave("ebola"), report(10, "anthrax"), report(10, "ebola"))
    assert alerts_in_kenya(archive) == ["watched", "high-consequence"]


def test_a_back_fill_never_raises_the_alerts_that_its_wave_holds_back(archive, monkeypatch):
    monkeypatch.setattr("tocsin_signals.engine.SERIES_AT_ONCE", 2)
    written, write = [], archive.index.write_signals
    monkeypatch.setattr(archive.index, "write_signals", lambda rows: written.extend(rows) or write(rows))
    archive.store([report(10, "anthrax", "AD"), *wave()])
    assert [list(row.message.alerts) for row in written if row.message.country == "AD"] == [[]]


def test_other_countries_documents_move_an_alert_and_a_backtest_agrees(archive):
    archive.store(report(10, "anthrax"))
    keys = [result.key for result in archive.store(wave())]
    assert (alerts_in_kenya(archive), archive.call("Backtest").alerts) == ([], 10)
    archive.documents.delete(keys[:1])
    archive.engine.update()
    assert (alerts_in_kenya(archive), archive.call("Backtest").alerts) == (["rare"], 10)


@settings(max_examples=8)
@given(seed=st.integers(0, 10_000))
def test_the_order_of_arrival_makes_no_difference(open_archive, seed):
    chance, at_once, piecemeal = random.Random(seed), open_archive(), open_archive()
    countries = [f"A{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    documents = [report(chance.randrange(200), "anthrax", chance.choice(countries), id=str(n)) for n in range(40)]
    at_once.store(documents)
    for start in range(0, len(documents), 4):
        piecemeal.store(documents[start : start + 4])
    assert piecemeal.contents() == at_once.contents()
