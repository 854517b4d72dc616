"""Erasing deleted documents from labelling tasks."""

from contextlib import suppress

from tocsin_common.deletions import Deleted
from tocsin_common.errors import NotFound
from tocsin_common.runtime import Runtime
from tocsin_relevance.labelling.tasks import Tasks


def forget(runtime: Runtime, deleted: Deleted) -> None:
    tasks = Tasks(runtime)
    for name in tasks.names():
        with suppress(NotFound):
            tasks.erase_items(name, deleted.has_document)
