"""The dates that feeds and pages carry."""

from datetime import datetime
from email.utils import parsedate_to_datetime


def iso_time(written: str) -> str:
    """An RFC 822 or ISO 8601 date as ISO 8601, in its own time zone, so its day stays as written. Else empty."""
    written = written.strip()
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            moment = parse(written)
        except (ValueError, OverflowError):
            continue
        if moment.year <= 1970:  # what publishing systems write for no date
            return ""
        if ":" not in written:
            return moment.date().isoformat()
        return moment.isoformat(timespec="seconds").replace("+00:00", "Z")
    return ""
