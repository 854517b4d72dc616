"""Choosing the back end of the records."""

from tocsin_common.records.interface import Records
from tocsin_common.records.sqlite import SqliteRecords
from tocsin_common.settings import Settings


def open_records(settings: Settings) -> Records:
    return SqliteRecords(settings.make_data_folder() / "records.sqlite")
