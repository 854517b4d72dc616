import itertools
from contextlib import ExitStack, closing

import pytest

from tests.support.archive import Archive
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.leases import RecordLeases
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_signals.service import open_index


@pytest.fixture
def open_archive(tmp_path, client):
    """Opens the service on a new folder or, as another replica, on the folder of that name."""
    numbers = itertools.count()
    with ExitStack() as opened:

        def open_archive(name=""):
            folder = tmp_path / (name or f"archive-{next(numbers)}")
            runtime = opened.enter_context(closing(Runtime("signals", Settings(data=str(folder)))))
            leases = RecordLeases(runtime.records)
            return Archive(open_index(runtime)[0], runtime.records, leases, NerServiceStub(client.channel))

        yield open_archive


@pytest.fixture
def archive(open_archive):
    return open_archive("main")
