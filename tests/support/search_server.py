"""A real search server for tests: the user's own (TOCSIN_INDEX), or an OpenSearch started from OPENSEARCH_PREFIX."""

import http.client
import http.server
import os
import re
import secrets
import shutil
import subprocess
import tempfile
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import pytest

from tests.support.ports import free_port
from tests.support.waiting import eventually
from tocsin_common.search_server import SearchServer, ServerSettings
from tocsin_common.settings import load_settings

INDICES = ("records", "documents", "signals")
QUICK_START = "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1"  # a short run never repays the optimising compiler


class OpenSearch:
    """One node on loopback, with its data in `folder`. It can be stopped and started again on the same port."""

    def __init__(self, prefix, folder, java_options=QUICK_START):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._prefix, self._folder, self._java, self._process = Path(prefix), Path(folder), java_options, None
        home = self._prefix / "libexec" / "opensearch"
        (home / "plugins").mkdir(exist_ok=True)  # it does not start without
        config = Path(shutil.copytree(home / "config", self._folder / "config"))
        for name in ("data", "logs", "tmp"):
            (self._folder / name).mkdir()
        options = (config / "jvm.options").read_text()
        options = options.replace("=logs/", f"={folder}/logs/").replace("HeapDumpPath=data", f"HeapDumpPath={folder}")
        (config / "jvm.options").write_text(options.replace("-XX:+AlwaysPreTouch", ""))
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": self.port,
            "transport.port": 0,
            "path.data": f"{folder}/data",
            "path.logs": f"{folder}/logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        (config / "opensearch.yml").write_text("".join(f"{name}: {value}\n" for name, value in settings.items()))
        self._user = "nobody" if os.getuid() == 0 else None  # it refuses to run as root
        if self._user:
            for path in (self._folder, *self._folder.rglob("*")):
                shutil.chown(path, self._user)

    def start(self):
        environment = os.environ | {
            "OPENSEARCH_JAVA_HOME": str(self._prefix / "lib" / "jvm"),
            "OPENSEARCH_PATH_CONF": str(self._folder / "config"),
            "OPENSEARCH_TMPDIR": str(self._folder / "tmp"),
            "OPENSEARCH_JAVA_OPTS": self._java,
        }
        with (self._folder / "output.log").open("ab") as log:
            self._process = subprocess.Popen(
                [self._prefix / "bin" / "opensearch"],
                env=environment,
                cwd=self._folder,
                user=self._user,
                stdout=log,
                stderr=log,
            )
        eventually(self._ready, 240)

    def stop(self):
        """Kill it, as a crash would."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def _ready(self):
        assert self._process.poll() is None, (self._folder / "output.log").read_text()[-3000:]
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)) as connection:
            try:
                connection.request("GET", "/_cluster/health?wait_for_status=yellow&timeout=1s")
                return connection.getresponse().status == 200
            except OSError:
                return False


@contextmanager
def run_opensearch(prefix, **options):
    # Not under pytest's own folder, which is closed to the user that the server may have to run as.
    with tempfile.TemporaryDirectory(prefix="tocsin-opensearch-") as folder:
        node = OpenSearch(prefix, folder, **options)
        try:
            node.start()
            yield node
        finally:
            node.stop()


@contextmanager
def scratch_indices(url):
    """The variables that put Tocsin on indices of its own, which are removed afterwards."""
    prefix = f"tocsin-test-{secrets.token_hex(4)}"
    variables = {"TOCSIN_INDEX": url, "TOCSIN_INDEX_PREFIX": prefix}
    try:
        yield variables
    finally:
        with closing(connect(variables)) as server:
            for name in INDICES:
                server.call("DELETE", f"/{prefix}-{name}-v1", accept=(404,))


def connect(variables, **overrides):
    settings = load_settings(ServerSettings, os.environ | variables)
    return SearchServer(variables["TOCSIN_INDEX"], msgspec.structs.replace(settings, **overrides))


class Relay(http.server.ThreadingHTTPServer):
    """Passes requests on to a test's OpenSearch as if it were Elasticsearch, which exercises that client and no more.

    `intercept(method, path, headers, body)` may answer in the server's place, with a status and a JSON value.
    """

    daemon_threads = True

    def __init__(self, port, *, as_elasticsearch=True, tls=None):
        super().__init__(("127.0.0.1", 0), _Relaying)
        self.upstream, self.as_elasticsearch = port, as_elasticsearch
        self.intercept = lambda *request: None
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def forward(self, method, path, headers, body):
        plain = {
            name: re.sub(r"vnd\.elasticsearch\+([\w-]+); ?compatible-with=\d+", r"\1", value)
            for name, value in headers.items()
            if name.lower() not in ("accept-encoding", "content-length")
        }
        with closing(http.client.HTTPConnection("127.0.0.1", self.upstream)) as connection:
            connection.request(method, path, body, plain)
            reply = connection.getresponse()
            return reply.status, msgspec.json.decode(reply.read())


class _Relaying(http.server.BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def relay(self):
        request = (self.command, self.path, self.headers, self.rfile.read(int(self.headers.get("content-length", 0))))
        status, answer = self.server.intercept(*request) or self.server.forward(*request)
        body = msgspec.json.encode(answer)
        self.send_response_only(status)
        if self.server.as_elasticsearch:
            self.send_header("X-Elastic-Product", "Elasticsearch")
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PUT = do_POST = do_DELETE = relay


@pytest.fixture(scope="session")
def opensearch():
    """An OpenSearch of the tests' own, started once a run."""
    if not (prefix := os.environ.get("OPENSEARCH_PREFIX")):
        pytest.skip("set OPENSEARCH_PREFIX to a conda prefix with OpenSearch in it (see docs/storage.md)")
    with run_opensearch(prefix) as node:
        yield node


@pytest.fixture(scope="session")
def search_server(request):
    """The URL of the server to test."""
    return os.environ.get("OWN_INDEX") or request.getfixturevalue("opensearch").url


@pytest.fixture(scope="session")
def relayed_server(opensearch):
    with Relay(opensearch.port) as relay:
        yield relay.url


BACK_ENDS = (
    ("sqlite", "search_server") if os.environ.get("OWN_INDEX") else ("sqlite", "search_server", "relayed_server")
)


@contextmanager
def on_back_end(request):
    """For a fixture with `params=BACK_ENDS`: the variables that choose that back end, empty and the test's own."""
    if request.param == "sqlite":
        yield {}
    else:
        with scratch_indices(request.getfixturevalue(request.param)) as variables:
            yield variables


@pytest.fixture(params=BACK_ENDS)
def back_end(request):
    with on_back_end(request) as variables:
        yield variables
