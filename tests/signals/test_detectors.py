"""The detectors, against values worked out by hand or by slow and plain methods."""

import math
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from tocsin.client.detectors import count_series
from tocsin_common.errors import InvalidArgument
from tocsin_signals.detectors import NAMES, Options, detect, history_needed, quantiles, quasi_poisson

BASELINE = [2, 4, 3, 5, 1, 3, 3]  # mean 3
SIGMA = math.sqrt(10 / 6)


def seasonal(seed, size, level=20):
    return np.random.default_rng(seed).poisson(level * np.exp(0.5 * np.sin(2 * np.pi * np.arange(size) / 52)))


def test_c1_reads_the_last_seven_points_and_c2_leaves_a_gap():
    bound = 3 + 3.090232 * SIGMA
    assert detect("ears-c1", [*BASELINE, 7]).upper_bound == pytest.approx([bound])
    assert detect("ears-c2", [*BASELINE, 50, 50, 7]).upper_bound == pytest.approx([bound])
    assert [detect("ears-c1", [*BASELINE, count]).alarm[0] for count in (6, 7)] == [False, True]


def test_a_flat_baseline_alarms_on_one_case_unless_sigma_has_a_floor():
    counts = [0] * 8 + [1]
    assert detect("ears-c1", counts).alarm.tolist() == [False, True]
    assert not detect("ears-c1", counts, options=Options(min_sigma=0.5)).alarm.any()


def test_c3_adds_up_three_points_and_sounds_on_the_day_of_a_spike():
    quiet = BASELINE * 2
    assert detect("ears-c3", [*quiet, 30]).alarm.tolist() == [False, False, False, True]
    creeping = [*quiet, 3, 3, 6, 6]
    assert detect("ears-c3", creeping).statistic[-1] == pytest.approx(
        detect("ears-c2", creeping).statistic[-2:].sum() - 2
    )
    assert detect("ears-c3", creeping).alarm[-1] and not detect("ears-c2", creeping).alarm.any()


def test_bayes_and_rki_skip_missing_counts():
    counts = [2, None, 4, 3, 5, 1, 9]
    assert detect("bayes", counts).upper_bound == [stats.nbinom.ppf(0.95, 15.5, 5 / 6)]
    assert detect("rki", counts).upper_bound == [8.102]
    assert detect("rki", [20, 30] * 3 + [9]).upper_bound == pytest.approx([25 + 2 * math.sqrt(30)])


def test_cusum_adds_up_small_excesses_and_starts_again():
    counts, options = [4] * 7 + [8, None, 8, 8, 8], Options(transform="standard")
    verdicts = detect("cusum", counts, options=options)
    assert verdicts.statistic == pytest.approx([0.96, math.nan, 1.92, 2.88, 0.96], nan_ok=True)
    assert verdicts.alarm.tolist() == [False, False, False, True, False]


@given(seed=st.integers(0, 1000), level=st.sampled_from([0.5, 5, 80]))
def test_glr_equals_the_search_of_every_change_point(seed, level):
    counts = seasonal(seed, 160, level) + (np.arange(160) > 140) * round(level / 3)
    verdicts, start = detect("glr", counts, frequency=52), 0
    judged = counts[verdicts.first :]
    for now, statistic in enumerate(verdicts.statistic):
        sums = [(judged[k : now + 1].sum(), verdicts.expected[k : now + 1].sum()) for k in range(start, now + 1)]
        ratios = [seen * math.log(seen / due) - seen + due for seen, due in sums if seen > due]
        assert statistic == pytest.approx(max(ratios, default=0), abs=1e-8)
        start = now + 1 if statistic >= 5 else start


def test_the_batched_regression_maximises_the_likelihood():
    chance = np.random.default_rng(0)
    times, levels = np.arange(-40.0, 0), np.arange(40) % 3
    counts, weights = chance.poisson(8, (2, 40)).astype(float), chance.choice([0, 0.5, 1], (2, 40))
    fit = quasi_poisson.fit(quasi_poisson.Design(times, levels), counts, weights, trend=True)
    matrix = np.column_stack([np.eye(3)[levels], times])
    for row in range(2):
        own, weight = counts[row], weights[row]
        best = optimize.root(lambda b: matrix.T @ (weight * (own - np.exp(matrix @ b))), [2, 2, 2, 0]).x  # noqa: B023
        assert [*fit.intercepts[row], fit.slope[row]] == pytest.approx(best, abs=1e-6)
        covariance = np.linalg.inv(matrix.T * (weight * np.exp(matrix @ best)) @ matrix)
        assert fit.variances(np.zeros(1), np.zeros(1, int))[row, 0] == pytest.approx(covariance[0, 0], rel=1e-3)


@pytest.mark.parametrize("name", ["farrington", "noufaily"])
def test_farrington_knows_the_season_and_discounts_past_outbreaks(name):
    counts = seasonal(1, 400)
    assert detect(name, counts, frequency=52, first=270).alarm.mean() < 0.06
    counts[351] += 30  # in a trough of the season
    counts[299] += 200
    assert detect(name, counts, frequency=52, first=351).alarm[0]
    assert not detect(name, counts, frequency=52, first=351, options=Options(reweight_above=1000)).alarm[0]


def test_farrington_gives_no_verdict_on_too_few_cases():
    verdicts = detect("noufaily", [0] * 120 + [4, 9], frequency=52, first=120)
    assert (np.isnan(verdicts.upper_bound).tolist(), verdicts.alarm.tolist()) == ([True, False], [False, True])


def test_dated_weeks_stay_aligned_across_years_of_53_weeks():
    days = [date(2014, 1, 6) + timedelta(weeks=week) for week in range(53 * 7)]
    counts = [100 if day.month == 7 and 10 <= day.day <= 16 else 10 for day in days]
    options, last = Options(half_window=0, trend_p=0), max(np.flatnonzero(np.array(counts) == 100))
    dated, undated = (
        detect("farrington", counts, frequency=52, first=last, options=options, days=own) for own in (days, ())
    )
    assert undated.expected[0] < 90 and dated.expected[0] == pytest.approx(100)


@given(mean=st.floats(1e-6, 1e6), dispersion=st.sampled_from([1, 1.001, 2, 300]), p=st.sampled_from([0.5, 0.95, 0.999]))
def test_quantiles_are_those_of_scipy(mean, dispersion, p):
    size = math.inf if dispersion == 1 else mean / (dispersion - 1)
    expected = stats.poisson.ppf(p, mean) if dispersion == 1 else stats.nbinom.ppf(p, size, 1 / dispersion)
    assert quantiles.negative_binomial(p, np.array([mean]), np.array([size])) == [expected]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAMES)
@given(
    counts=st.lists(st.sampled_from([0, 0, 1, 3, 12, 10**9, None]), min_size=32, max_size=45),
    frequency=st.sampled_from([1, 4, 7, 12]),
)
def test_verdicts_use_no_later_count_and_agree_with_their_bounds(name, counts, frequency):
    counts = [1, *counts]
    whole, early = (detect(name, part, frequency=frequency) for part in (counts, counts[:-2]))
    assert early.alarm.tolist() == whole.alarm[:-2].tolist()
    judged = np.array(counts, float)[whole.first :]
    assert not whole.alarm[np.isnan(judged)].any()
    assert whole.alarm[judged > whole.upper_bound * (1 + 1e-6)].all()
    assert not whole.alarm[judged < whole.upper_bound * (1 - 1e-6)].any()


@pytest.mark.parametrize("name", NAMES)
def test_too_little_history_says_how_much_is_needed(name):
    needed = history_needed(name, 52)
    assert len(detect(name, [5] * (needed + 1), frequency=52).alarm) == 1
    for counts, first in (([5] * needed, None), ([5] * 300, needed - 1)):
        with pytest.raises(InvalidArgument, match=f"needs {needed} points"):
            detect(name, counts, frequency=52, first=first)


def test_the_service_judges_each_series_and_refuses_only_the_bad_ones(client):
    weeks = [date(2020, 1, 6) + timedelta(weeks=week) for week in range(9)]
    series = [
        count_series([*BASELINE, None, 3], id="good", days=weeks),
        count_series([1, -1] * 5, id="negative"),
        count_series([1] * 9, id="uneven", days=[*weeks[:-1], "2021-01-01"]),
        count_series([1] * 9, id="late", first=9),
    ]
    good, *refused = client.detect_each(series, "ears-c1")
    assert [(point.day, point.HasField("count"), point.HasField("upper_bound")) for point in good.points] == [
        ("2020-02-24", False, True),
        ("2020-03-02", True, False),
    ]
    for result, cause in zip(refused, ("Count number 1 is -1", "not evenly spaced", "`first` is 9"), strict=True):
        assert cause in result.error.message
    assert client.detect([*BASELINE, 6], "ears-c1", alpha=0.05).points[0].alarm
    for detector, options, cause in (
        ("c9", {}, "Choose from"),
        ("rki", {"alpha": 0.1}, "no option"),
        ("bayes", {"alpha": 2}, "must be"),
    ):
        with pytest.raises(InvalidArgument, match=cause):
            client.detect([1] * 9, detector, **options)
