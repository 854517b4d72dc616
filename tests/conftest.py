"""Real services for tests. Starting them is costly, so prefer the shared ones and give things names of your own."""

import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.support.commands import Command
from tocsin import Client
from tocsin.stack import run_stack
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings

pytest_plugins = ["tests.support.search_server"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whichever modules are loaded, so its examples would follow the order of files.
providers._get_local_constants = providers.Constants

# No test may reach the installation of whoever runs it. The search server's tests read OWN_INDEX instead.
if "TOCSIN_INDEX" in os.environ:
    os.environ["OWN_INDEX"] = os.environ["TOCSIN_INDEX"]
for variable in list(os.environ):
    if variable.startswith("TOCSIN_") and not variable.startswith(("TOCSIN_CACHE", "TOCSIN_INDEX_")):
        del os.environ[variable]
os.environ.setdefault("GRPC_VERBOSITY", "NONE")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skip_in_ci((yield))


def _no_skip_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def runtime(tmp_path):
    """Records, models and the file store on an empty folder, in this process."""
    with closing(Runtime("test", Settings(data=str(tmp_path / "data")))) as opened:
        yield opened


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """Every service and the gateway, shared by all tests: `.gateway` is its gRPC address and `.console` its URL."""
    with run_stack(tmp_path_factory.mktemp("stack"), environment={"TOCSIN_LOG_LEVEL": "warning"}) as running:
        yield running


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """A client shared by all tests, with embedded services that start when first called."""
    with Client(data=tmp_path_factory.mktemp("client"), user="tester") as opened:
        yield opened


@pytest.fixture
def fresh_client(tmp_path):
    """A client with embedded services of its own, on an empty folder."""
    with Client(data=tmp_path / "data", user="tester") as opened:
        yield opened


@pytest.fixture
def tocsin(tmp_path):
    """The command line, on the same empty folder as `fresh_client` and `runtime`."""
    return Command(tmp_path / "data")
