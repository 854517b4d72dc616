"""What has changed in a signal since an analyst last looked."""

import time
from collections.abc import Callable

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.records import Records, Table
from tocsin_signals.alerts.model import counted
from tocsin_signals.store import timestamp


class _Visit(msgspec.Struct):
    time: float
    stories: int
    alert_days: list[str]
    places: list[str]
    cases: int | None
    deaths: int | None


class Visits:
    """What each signal looked like when each analyst last saw it."""

    def __init__(self, records: Records, clock: Callable[[], float] = time.time) -> None:
        self._table, self._clock = Table(records, "signal-visit", _Visit), clock

    def record(self, signal: pb.Signal, user: str) -> None:
        self._table.put(f"{signal.id}/{user}", self._snapshot(signal))

    def news(self, signal: pb.Signal, user: str) -> pb.SignalNews | None:
        """What has changed in a signal, which holds its history, since the user last saw it."""
        if not (then := self._table.find(f"{signal.id}/{user}")):
            return None
        now = self._snapshot(signal)
        news = pb.SignalNews(
            seen_time=timestamp(then.time),
            new_stories=max(now.stories - then.stories, 0),
            new_alert_days=[day for day in now.alert_days if day not in then.alert_days],
            new_places=[place for place in now.places if place not in then.places],
            earlier_cases=then.cases,
            earlier_deaths=then.deaths,
        )
        news.changes.extend(f"Alert on {a.day}: {a.reason}" for a in signal.alerts if a.day in news.new_alert_days)
        if news.new_stories:
            news.changes.append(f"{counted(news.new_stories, 'new story', 'new stories')}.")
        for name, before, after in (("Cases", then.cases, now.cases), ("Deaths", then.deaths, now.deaths)):
            if after not in (None, before):
                news.changes.append(f"{name}: {after:,}" + ("." if before is None else f", from {before:,}."))
        if news.new_places:
            news.changes.append(f"New places: {', '.join(news.new_places)}.")
        since = (entry for entry in signal.history if entry.time.ToMicroseconds() > then.time * 1e6)
        if others := sorted({entry.user for entry in since} - {"", user}):
            news.changes.append(f"Triaged by {', '.join(others)}.")
        return news

    def _snapshot(self, signal: pb.Signal) -> _Visit:
        cases = signal.cases if signal.HasField("cases") else None
        deaths = signal.deaths if signal.HasField("deaths") else None
        places = [place.name for place in signal.places]
        return _Visit(self._clock(), signal.stories, list(signal.alert_days), places, cases, deaths)
