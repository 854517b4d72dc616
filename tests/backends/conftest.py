"""The contract suite: every test here runs on SQLite and on a search server, through each of its clients."""

from contextlib import ExitStack

import pytest

from tests.support.replica import open_replica
from tests.support.search_server import BACK_ENDS, on_back_end


@pytest.fixture
def replicas(back_end, tmp_path, client):
    """Opens one more replica of the signals service on the test's empty back end."""
    with ExitStack() as opened:
        yield lambda: opened.enter_context(open_replica(back_end, tmp_path / "data", client))


@pytest.fixture
def replica(replicas):
    return replicas()


@pytest.fixture(scope="module", params=BACK_ENDS)
def shared(request, tmp_path_factory, client):
    """One replica for a whole module, since a server takes a while to make an index."""
    with on_back_end(request) as variables, open_replica(variables, tmp_path_factory.mktemp("data"), client) as opened:
        yield opened
