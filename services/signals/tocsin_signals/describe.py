"""Writes an episode out as the contract's Signal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.common_pb2 import Source
from tocsin_signals.alerts import standing
from tocsin_signals.alerts.episodes import Episode
from tocsin_signals.alerts.model import Alert, Day, Place, Publisher, Subject, iso

_MAX_LISTED = 50
_MAX_TEXTS = 200
_PRIORITIES = (
    (standing.HIGH, pb.SIGNAL_PRIORITY_HIGH),
    (standing.MEDIUM, pb.SIGNAL_PRIORITY_MEDIUM),
    (standing.LOW, pb.SIGNAL_PRIORITY_LOW),
    (0, pb.SIGNAL_PRIORITY_BACKGROUND),
)


def describe(episode: Episode, alerts: Sequence[Alert], region: str) -> pb.Signal:
    """The fields of a signal that follow from its documents alone."""
    days, subject = episode.days, episode.days[-1].subject
    score, new_until = standing.priority_score(episode, alerts), standing.new_until(episode, alerts)
    signal = pb.Signal(
        title=_title(subject, region),
        condition=subject.condition,
        condition_id=subject.condition_id,
        icd9=subject.icd9,
        country=subject.country,
        country_name=subject.country_name,
        region=region,
        who_region=subject.who_region,
        place_assumed=bool(subject.country) and not any(day.place_named for day in days),
        first_day=iso(episode.first),
        last_day=iso(episode.last),
        alert_days=[iso(alert.day) for alert in alerts],
        alerts=map(_alert, alerts),
        stories=sum(sum(day.stories) for day in days),
        documents=sum(sum(day.documents) for day in days),
        places=_places(days),
        hosts=sorted({host for day in days for host in day.hosts}),
        flags=sorted({flag for day in days for flag in day.flags}),
        subtypes=sorted({subtype for day in days for subtype in day.subtypes}),
        sources=_sources(days),
        detectors=sorted({rule for alert in alerts for rule in alert.rules}),
        priority=next(priority for least, priority in _PRIORITIES if score >= least),
        priority_score=score,
        headline=(alerts[-1] if alerts else days[-1]).lead.headline,
        new_until=iso(new_until),
        ongoing_until=iso(max(standing.ongoing_until(episode), new_until)),
    )
    for kind in ("cases", "deaths"):
        if statements := standing.latest_totals(days, kind):
            setattr(signal, kind, statements[0].total.value)
            signal.counts.extend(map(_stated_count, statements))
    return signal


def search_text(episode: Episode) -> str:
    """The headlines and evidence of the first day and of the latest ones."""
    days = [episode.days[0], *reversed(episode.days[1:])]
    return "\n".join(islice(dict.fromkeys(text for day in days for text in day.texts), _MAX_TEXTS))


def daily_series(episode: Episode, alert_days: Sequence[str]) -> Iterator[pb.SignalDay]:
    days, alerted = {day.day: day for day in episode.days}, set(alert_days)
    for number in range(episode.first, episode.last + 1):
        point = pb.SignalDay(day=iso(number), alert=iso(number) in alerted)
        if threshold := episode.threshold(number):
            point.expected, point.threshold = round(threshold.expected, 3), threshold.most
        if day := days.get(number):
            point.stories, point.documents = sum(day.stories), sum(day.documents)
            for total in reversed(day.totals):
                setattr(point, total.kind, total.value)
        yield point


def _title(subject: Subject, region: str) -> str:
    condition = subject.title
    if not subject.country:
        return f"{condition}, place unknown"
    return f"{condition} in {region}, {subject.country_name}" if region else f"{condition} in {subject.country_name}"


def _alert(alert: Alert) -> pb.Alert:
    key, headline = alert.lead
    return pb.Alert(day=iso(alert.day), reason=alert.reason, detectors=alert.rules, headline=headline, document_key=key)


def _places(days: Sequence[Day]) -> list[pb.SignalPlace]:
    places: Counter[Place] = Counter()
    for day in days:
        places.update(dict(day.places))
    return [pb.SignalPlace(**place._asdict(), documents=count) for place, count in places.most_common(_MAX_LISTED)]


def _sources(days: Sequence[Day]) -> list[Source]:
    publishers: Counter[Publisher] = Counter()
    for day in days:
        publishers.update(dict(day.publishers))
    return [Source(**publisher._asdict()) for publisher, _ in publishers.most_common(_MAX_LISTED)]


def _stated_count(statement: standing.Statement) -> pb.StatedCount:
    total = statement.total
    return pb.StatedCount(
        kind=total.kind,
        value=total.value,
        day=iso(statement.day),
        sentence=total.sentence,
        source=Source(**total.publisher._asdict()),
        document_key=total.key,
        conflicting=statement.conflicting,
        non_human=not total.human,
    )
