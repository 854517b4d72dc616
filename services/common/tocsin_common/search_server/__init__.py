"""Elasticsearch or OpenSearch, through what the two have in common."""

from tocsin_common.search_server.connection import SearchServer, ServerSettings
from tocsin_common.search_server.indices import ABSENT, Collection, Json, Stored, Write

__all__ = ["ABSENT", "Collection", "Json", "SearchServer", "ServerSettings", "Stored", "Write"]
