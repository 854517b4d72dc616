"""Finding the alerts that saved searches should hear of, and trying to deliver each until it has been."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from hashlib import blake2b

import msgspec

from tocsin.v1.saved_searches_pb2 import Notification, SavedSearch
from tocsin.v1.search_pb2 import SearchFilter
from tocsin.v1.signals_pb2 import Signal
from tocsin_common.errors import InvalidArgument, TocsinError
from tocsin_common.records import Records, Table
from tocsin_common.settings import Settings
from tocsin_signals.notify.courier import Courier, receivers
from tocsin_signals.reporting import wording

_FIRST_RETRY_SECONDS, _MAX_RETRY_SECONDS = 10, 3600
_SENDERS = 8


class _Letter(msgspec.Struct):
    notification: bytes
    attempts: int = 0
    due: float = 0
    problem: str = ""


class _Progress(msgspec.Struct):
    """The first day on which a saved search may still meet an alert that is news, and the alerts that it has met."""

    since: str
    noticed: set[str] = set()
    problem: str = ""


class Outbox:
    """One replica at a time calls `collect`, then `deliver`. `find` gives the signals that a filter matches."""

    def __init__(
        self,
        records: Records,
        find: Callable[[SearchFilter], Iterable[Signal]],
        courier: Courier,
        settings: Settings,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._letters = Table(records, "notification", _Letter)
        self._progress = Table(records, "notification-progress", _Progress)
        self._find, self._courier, self._settings, self._clock = find, courier, settings, clock

    def collect(self, search: SavedSearch) -> None:
        """Queue each new alert for each receiver. Queuing comes before noting it, so a crash loses none."""
        since = _earliest_news(self._clock())
        progress = self._progress.find(_owner(search)) or _Progress(_earliest_news(search.create_time.seconds))
        wanted = SearchFilter(alerted_since=progress.since)
        wanted.MergeFrom(search.filter)
        try:
            fresh = self._fresh(search, self._find(wanted), progress)
        except InvalidArgument as error:
            now = msgspec.structs.replace(progress, problem=error.message)
        else:
            if fresh:
                self._letters.put_many(
                    {
                        f"{_owner(search)}/{receiver}/{key}": _Letter(notification.SerializeToString())
                        for key, notification in fresh.items()
                        for receiver in receivers(search)
                    }
                )
            now = _Progress(since, {key for key in progress.noticed | fresh.keys() if key >= since})
        if now != progress:
            self._progress.put(_owner(search), now)

    def deliver(self, searches: Iterable[SavedSearch]) -> None:
        """Try what is due. A receiver that is slow or down holds up no other."""
        with ThreadPoolExecutor(_SENDERS) as pool:
            pairs = [(search, receiver) for search in searches for receiver in receivers(search)]
            list(pool.map(lambda pair: self._deliver_to(*pair), pairs))

    def state(self, search: SavedSearch) -> tuple[int, str]:
        """How many notifications are waiting, and what is wrong."""
        letters, progress = list(self._letters.values(f"{_owner(search)}/")), self._progress.find(_owner(search))
        problems = [progress.problem if progress else "", *(letter.problem for letter in letters)]
        return len(letters), next(filter(None, problems), "")

    def forget(self, search: SavedSearch) -> None:
        self._letters.delete_all(f"{_owner(search)}/")
        self._progress.delete(_owner(search))

    def _fresh(self, search: SavedSearch, signals: Iterable[Signal], progress: _Progress) -> dict[str, Notification]:
        fresh = {}
        for signal in signals:
            for alert in signal.alerts:
                # Not by the signal's id, which a merge can change.
                key = f"{alert.day}/{_digest(f'{signal.condition_id}|{signal.country}|{signal.region}')}"
                is_later = alert.raise_time.ToMicroseconds() >= search.create_time.ToMicroseconds()
                if is_later and alert.day >= progress.since and wording.is_news(alert) and key not in progress.noticed:
                    fresh[key] = Notification(
                        type="signal.alerted",
                        search=search.name,
                        alert=alert,
                        signal=signal,
                        url=wording.signal_url(self._settings.console_url, signal.id),
                        notice=self._settings.notice,
                    )
        return fresh

    def _deliver_to(self, search: SavedSearch, receiver: str) -> None:
        for key, letter in self._letters.items(f"{_owner(search)}/{receiver}/"):
            if letter.due > self._clock():
                continue
            try:
                self._courier.send(search, receiver, _digest(key), Notification.FromString(letter.notification))
            except TocsinError as error:
                pause = _FIRST_RETRY_SECONDS * 2 ** min(letter.attempts, 10)
                pause = min(max(pause, getattr(error, "retry_after", 0)), _MAX_RETRY_SECONDS)
                problem = f"{receiver}: {error.message}"
                self._letters.put(
                    key, _Letter(letter.notification, letter.attempts + 1, self._clock() + pause, problem)
                )
                return
            self._letters.delete(key)


def _owner(search: SavedSearch) -> str:
    """A search that is deleted and saved again under its name starts afresh."""
    return f"{search.name}@{search.create_time.ToMicroseconds()}"


def _earliest_news(now: float) -> str:
    return str(datetime.fromtimestamp(now, UTC).date() - timedelta(wording.NEWS_DAYS + 1))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()
