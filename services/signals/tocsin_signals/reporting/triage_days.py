"""Which signals were triaged on which day, so that a report need not read every history."""

from datetime import UTC, date, datetime

from tocsin_common.records import Records, Table


class TriageDays:
    """Days are UTC's. It may name a signal whose triage then failed, and never leaves one out."""

    def __init__(self, records: Records) -> None:
        self._table = Table(records, "triage-day", str)

    def note(self, signal_id: str, now: float) -> None:
        """Call it before the triage is written."""
        self._table.put(f"{datetime.fromtimestamp(now, UTC).date()}/{signal_id}", signal_id)

    def signal_ids(self, day: date) -> list[str]:
        return list(self._table.values(f"{day}/"))
