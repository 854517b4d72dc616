"""Choosing the back end of the records."""

from tocsin_common.records.interface import Records
from tocsin_common.records.sqlite import SqliteRecords
from tocsin_common.settings import Settings, load_settings


def open_records(settings: Settings) -> Records:
    if settings.index:
        from tocsin_common.records.server import ServerRecords
        from tocsin_common.search_server import SearchServer, ServerSettings

        return ServerRecords(SearchServer(settings.index, load_settings(ServerSettings)))
    return SqliteRecords(settings.make_data_folder() / "records.sqlite")
