"""Backtests: the stored archive under other settings, against a list of known outbreaks."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.documents import check_batch
from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.rpc.status import to_status
from tocsin_common.slices import slices
from tocsin_signals import policies
from tocsin_signals.alerts.days import by_area, summarise
from tocsin_signals.alerts.excess import WEEK
from tocsin_signals.alerts.model import Alert, Day, iso, ordinal
from tocsin_signals.alerts.policy import Policy
from tocsin_signals.alerts.replay import Replayed, fit_budget, main_span, replay
from tocsin_signals.alerts.rules import why_quiet
from tocsin_signals.engine import SERIES_AT_ONCE, Engine
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, Index
from tocsin_signals.names import Names
from tocsin_signals.reports import day_in, day_range, decode_reports

_WITHIN_DAYS = 7
_LATE_DAYS = 60


class Backtest:
    """One backtest. `check` is called now and then, and may raise to give up."""

    def __init__(self, index: Index, engine: Engine, request: pb.BacktestRequest, check: Callable[[], None]) -> None:
        _check(request)
        self._index, self._request, self._check = index, request, check
        self._current, self._volume = engine.policy(), engine.volume()
        self._areas: dict[tuple[str, ...], list[list[Day]]] = {}
        since, until = map(ordinal, day_range(request))
        if not (days := [day for day in self._volume if since <= day <= until]):
            when = " for these days" if self._volume else ""
            raise FailedPrecondition(
                f"There is nothing to replay: no documents are stored{when}.", reason="NO_DOCUMENTS"
            )
        first, last = main_span({day: self._volume[day] for day in days})
        self._first, self._last = min(days) if request.since else first, max(days) if request.until else last

    def run(self, names: Names) -> pb.BacktestResponse:
        request, budget = self._request, self._request.budget_alerts_a_week
        policy = policies.changed(self._current, request.policy, names)
        if request.HasField("budget_alerts_a_week"):
            policy = fit_budget(policy, lambda tried: self._rate(self._replay(tried)) <= budget)
        replayed = self._replay(policy)
        alerts, rate = self._counted(replayed), self._rate(replayed)
        weeks = Counter(alert.day - (alert.day - 1) % WEEK for alert in alerts)
        outbreaks = self._outbreaks(replayed, names)
        return pb.BacktestResponse(
            policy=policies.to_message(policy),
            first_day=iso(self._first),
            last_day=iso(self._last),
            alerts=len(alerts),
            alerting_signals=sum(bool(self._counted([each])) for each in replayed),
            alerts_a_week=rate,
            current_alerts_a_week=rate if policy == self._current else self._rate(self._replay(self._current)),
            weeks=[pb.BacktestWeek(first_day=iso(monday), alerts=count) for monday, count in sorted(weeks.items())],
            detectors=Counter(rule for alert in alerts for rule in alert.rules),
            outbreaks=outbreaks,
            caught=sum(result.caught for result in outbreaks),
            over_budget=request.HasField("budget_alerts_a_week") and rate > budget,
        )

    def _replay(self, policy: Policy) -> list[Replayed]:
        self._check()
        regional = policy.regional_countries
        if regional not in self._areas:
            self._areas[regional] = []
            for series in slices(self._index.list_series(), SERIES_AT_ONCE):
                self._check()
                ranges = dict.fromkeys(series, (FIRST_DAY, LAST_DAY))
                for encoded in self._index.read_reports(ranges).values():
                    self._areas[regional] += map(summarise, by_area(decode_reports(encoded), regional).values())
        return replay(self._areas[regional], self._volume, policy)

    def _counted(self, replayed: Sequence[Replayed]) -> list[Alert]:
        return [alert for each in replayed for alert in each.alerts if self._first <= alert.day <= self._last]

    def _rate(self, replayed: Sequence[Replayed]) -> float:
        return len(self._counted(replayed)) * WEEK / (self._last - self._first + 1)

    def _outbreaks(self, replayed: Sequence[Replayed], names: Names) -> list[pb.OutbreakResult]:
        known = self._request.outbreaks
        names.prefetch(name for outbreak in known for name in (outbreak.condition, outbreak.country))
        series = defaultdict(list)
        for each in replayed:
            subject = each.episode.days[0].subject
            series[subject.condition_id, subject.country].append(each)
        results = []
        for outbreak in known:
            try:
                condition, country = (
                    names.condition(outbreak.condition, "condition"),
                    names.country(outbreak.country, "country"),
                )
                conditions = (condition.condition.id, *condition.narrower_ids)
                matching = [each for name in conditions for each in series.get((name, country), ())]
                results.append(self._judge(outbreak, ordinal(day_in(outbreak.day, "day")), matching))
            except InvalidArgument as error:
                results.append(pb.OutbreakResult(outbreak=outbreak, error=to_status(error)))
        return results

    def _judge(self, outbreak: pb.KnownOutbreak, start: int, matching: list[Replayed]) -> pb.OutbreakResult:
        within = self._request.within_days if self._request.HasField("within_days") else _WITHIN_DAYS
        result = pb.OutbreakResult(outbreak=outbreak, caught=False)
        alerts = [
            alert for each in matching for alert in each.alerts if 0 <= alert.day - start <= max(within, _LATE_DAYS)
        ]
        if alert := min(alerts, key=lambda alert: alert.day, default=None):
            result.alert_day, result.delay_days = iso(alert.day), alert.day - start
            result.caught = result.delay_days <= within
        reported = [(day.day, each) for each in matching for day in each.episode.days if 0 <= day.day - start <= within]
        if alert and result.caught:
            result.reason = alert.reason
        elif reported:
            day, (episode, raised) = max(reported, key=lambda pair: pair[0])
            result.reason = why_quiet(episode, [alert.day for alert in raised], day)
        else:
            result.reason = "No stored document reports it in this country in time."
        return result


def _check(request: pb.BacktestRequest) -> None:
    check_batch(request.outbreaks, "outbreaks")
    if request.within_days < 0:
        raise InvalidArgument("within_days may not be negative.", field="within_days")
    if not 0 <= request.budget_alerts_a_week < math.inf:
        raise InvalidArgument("The budget must be a number that is not negative.", field="budget_alerts_a_week")
