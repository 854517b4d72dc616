import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks.quality.quiet_series import false_alarm_rates
from tocsin_signals.alerts.excess import level, upper_bound
from tocsin_signals.alerts.policy import DEFAULT_SENSITIVITY, Thresholds


@given(st.floats(0.001, 50_000), st.floats(1.01, 200), st.sampled_from([0.1, 1e-3, 1e-6]))
def test_the_bound_is_the_mid_p_quantile(mean, dispersion, probability):
    bound, counts = upper_bound(mean, dispersion, probability), stats.nbinom(mean / (dispersion - 1), 1 / dispersion)
    assert counts.sf(bound) + counts.pmf(bound) / 2 > probability * 0.999
    assert counts.sf(bound + 1) + counts.pmf(bound + 1) / 2 <= probability * 1.001


@given(st.integers(0, 10**9))
def test_a_level_is_a_little_below_its_count(documents):
    assert documents * 0.84 <= level(documents) <= documents


@pytest.mark.parametrize(("mean", "dispersion", "growth"), [(1, 1, 1), (8, 1, 1), (5, 2.5, 1), (3, 1, 3)])
def test_quiet_series_raise_false_alarms_at_about_the_nominal_rate(mean, dispersion, growth):
    nominal = Thresholds.at(DEFAULT_SENSITIVITY).false_alarms
    rates = false_alarm_rates(mean, dispersion, growth, series=20)
    assert nominal / 5 < rates.excesses < nominal * 2.5
    assert rates.alerts < nominal * 2
