import pytest

from tests.support.archive import day, history, report, reports
from tocsin_common.errors import FailedPrecondition, InvalidArgument


@pytest.fixture
def filled(archive):
    outbreaks = [each for n in range(10) for each in reports(n * 35, 1 + n % 5, "cholera", "KE" if n % 2 else "UG")]
    archive.store(
        history(0, 350), outbreaks, report(0, "measles"), report(100, "measles"), report(200, "avian influenza")
    )
    return archive


def test_a_backtest_gives_what_the_index_would_hold_and_changes_nothing(filled):
    for policy in ({}, {"sensitivity": 2}, {"quiet_days": 90}):
        version = filled.index.latest_version()
        result = filled.call("Backtest", policy=policy)
        assert filled.index.latest_version() == version
        filled.call("UpdateAlertPolicy", policy=policy)
        filled.call("UpdateSignals")
        assert result.alerts == sum(len(signal.alerts) for signal in filled.signals())
        assert result.alerts == sum(week.alerts for week in result.weeks) == round(result.alerts_a_week * 50)


def test_known_outbreaks_are_caught_or_missed_with_a_reason(filled):
    known = [
        ("Cholera", "Kenya", day(33)),
        ("influenza", "KE", day(200)),
        ("cholera", "KE", day(20)),
        ("measles", "KE", day(100)),
        ("xqzzy", "KE", day(0)),
        ("cholera", "KE", "soon"),
    ]
    result = filled.call(
        "Backtest", outbreaks=[dict(zip(("condition", "country", "day"), each, strict=True)) for each in known]
    )
    timely, narrower, late, quiet, unknown, undated = result.outbreaks
    assert (result.caught, timely.delay_days, narrower.caught) == (2, 2, True)
    assert (late.caught, late.delay_days, quiet.caught) == (False, 15, False)
    assert "No stored document" in late.reason
    assert "needs an excess" in quiet.reason
    assert "no condition" in unknown.error.message
    assert "not an ISO" in undated.error.message


def test_a_budget_finds_the_highest_sensitivity_that_fits(filled):
    result = filled.call("Backtest", budget_alerts_a_week=0.15)
    assert 0 < result.alerts_a_week <= 0.15 < result.current_alerts_a_week
    assert filled.call("Backtest", policy={"sensitivity": result.policy.sensitivity + 0.1}).alerts_a_week > 0.15
    assert filled.call("Backtest", budget_alerts_a_week=100).policy.sensitivity == 10


def test_a_budget_that_cannot_be_met_says_so(archive):
    archive.store(reports(0, 40, "ebola"))
    assert archive.call("Backtest", budget_alerts_a_week=0).over_budget


def test_only_the_chosen_days_are_counted(filled):
    result = filled.call("Backtest", since=day(190), until=day(203))
    assert (result.alerts, result.alerts_a_week, result.weeks[0].first_day) == (1, 0.5, day(196))


def test_bad_backtests_are_refused(archive):
    with pytest.raises(FailedPrecondition, match="nothing to replay"):
        archive.call("Backtest")
    with pytest.raises(InvalidArgument, match="budget"):
        archive.call("Backtest", budget_alerts_a_week=float("nan"))


def test_a_few_very_old_documents_do_not_dilute_the_rate(archive):
    archive.store(history(0, 14, 20), report(3), report(-2000, "ebola"))
    result = archive.call("Backtest")
    assert (result.first_day, result.alerts_a_week) == (day(0), 0.5)
    assert archive.call("Backtest", since=day(-3000)).alerts == 2
