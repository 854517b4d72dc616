"""The one call by which Tocsin reaches a search server, with the client that its makers publish."""

import base64
import logging
import random
import ssl
import threading
import time
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote, urlsplit

import msgspec

from tocsin_common.errors import FailedPrecondition, InvalidArgument, ResourceExhausted, TocsinError, Unavailable
from tocsin_common.extras import require
from tocsin_common.rpc.call import current_call

OVERLOADED = 429

_PURPOSE = "TOCSIN_INDEX"
_CONNECTIONS = 32
_FIRST_PAUSE_SECONDS = 0.1
_MAX_PAUSE_SECONDS = 5


class ServerSettings(msgspec.Struct, frozen=True):
    """What goes with TOCSIN_INDEX. `docs/storage.md` describes each field."""

    index_prefix: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,99}$")] = "tocsin"
    index_api_key: str = ""
    index_user: str = ""
    index_password: str = ""
    index_ca_file: str = ""
    index_timeout_seconds: Annotated[float, msgspec.Meta(gt=0)] = 60


class _Client(NamedTuple):
    """`send(method, path, parameters, headers, body)` gives the status and the decoded answer, or raises `failure`."""

    send: Callable[..., tuple[int, Any]]
    failure: type[Exception]
    close: Callable[[], object]


class SearchServer:
    """Connects on first use, so that a service can start, and carry on, while the server is down."""

    def __init__(self, url: str, settings: ServerSettings) -> None:
        try:
            parts = urlsplit(url)
            port = parts.port or (443 if parts.scheme == "https" else 80)
        except ValueError:
            parts = urlsplit("")
        if not parts.hostname:
            raise InvalidArgument("TOCSIN_INDEX is not a URL such as https://search:9200.", reason="BAD_SETTING")
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
        self.url = f"{parts.scheme}://{host}:{port}{parts.path.rstrip('/')}"  # no credentials: errors show it
        self.prefix = settings.index_prefix
        self._timeout = settings.index_timeout_seconds
        self._headers = _credentials(settings, unquote(parts.username or ""), unquote(parts.password or ""))
        self._tls = {"ssl_context": _tls_context(settings.index_ca_file)} if parts.scheme == "https" else {}
        self._client: _Client | None = None
        self._lock = threading.Lock()

    def call(
        self, method: str, path: str, body: object = None, *, accept: Container[int] = (), **parameters: str
    ) -> Any:
        """The decoded answer. Bytes go as lines of JSON. A failure raises, unless its status is in `accept`."""
        client = self._client or self._connect()
        content_type = "application/x-ndjson" if isinstance(body, bytes) else "application/json"
        headers = {"accept": "application/json", "content-type": content_type, **self._headers}
        encoded = body if body is None or isinstance(body, bytes) else msgspec.json.encode(body)
        for _ in self.attempts():
            try:
                status, answer = client.send(method, path, dict(parameters), headers, encoded)
            except client.failure as error:
                raise self._unreachable(error) from None
            if status < 300 or status in accept:
                return answer
            failure = self.failure(status, answer)
            if status != OVERLOADED or isinstance(failure, ResourceExhausted):
                break
        raise failure

    def attempts(self) -> Iterator[None]:
        """Yields at once, then after pauses that double, with jitter, until the timeout has passed."""
        deadline, pause = time.monotonic() + self._timeout, _FIRST_PAUSE_SECONDS
        yield
        while time.monotonic() + pause < deadline:
            time.sleep(pause * random.uniform(0.5, 1))
            if serving := current_call.get():
                serving.check()
            yield
            pause = min(2 * pause, _MAX_PAUSE_SECONDS)

    def failure(self, status: int, answer: object) -> TocsinError:
        """The error for a refused request, or for a refused item of one."""
        kind, reason = cause(answer)
        server, said = f"The search server at {self.url}", f"{status} {kind}: {reason[:300]}".rstrip(": ")
        if kind == "cluster_block_exception" and "disk" in reason:
            return ResourceExhausted(f"{server} has run out of disk space ({said}).", reason="DISK_FULL")
        if status in (401, 403):
            return FailedPrecondition(
                f"{server} refused Tocsin ({said}). Check TOCSIN_INDEX_API_KEY, or TOCSIN_INDEX_USER and "
                "TOCSIN_INDEX_PASSWORD, and their privileges.",
                reason="INDEX_REFUSED",
            )
        if status in (408, OVERLOADED) or status >= 500:
            return Unavailable(f"{server} cannot answer now ({said}).", reason="INDEX_UNAVAILABLE")
        return FailedPrecondition(f"{server} refused a request ({said}).", reason="INDEX_ERROR")

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _connect(self) -> _Client:
        """Asks which product answers, since the Elasticsearch client talks to no other."""
        urllib3 = require("urllib3", _PURPOSE)
        try:
            with urllib3.PoolManager(retries=False, timeout=self._timeout, **self._tls) as pool:
                reply = pool.request("GET", f"{self.url}/", headers=self._headers)
        except urllib3.exceptions.HTTPError as error:
            raise self._unreachable(error) from None
        elastic = reply.headers.get("X-Elastic-Product") == "Elasticsearch"
        if not elastic and reply.status >= 400:
            raise self.failure(reply.status, None)
        if not elastic and b"opensearch" not in reply.data.lower():
            raise FailedPrecondition(
                f"What answers at {self.url} is neither Elasticsearch nor OpenSearch. Check TOCSIN_INDEX.",
                reason="NOT_A_SEARCH_SERVER",
            )
        with self._lock:
            if self._client is None:
                self._client = (_elasticsearch if elastic else _opensearch)(self.url, self._timeout, self._tls)
            return self._client

    def _unreachable(self, error: Exception) -> TocsinError:
        if "CERTIFICATE_VERIFY_FAILED" in repr(error):
            return FailedPrecondition(
                f"The certificate of the search server at {self.url} is not trusted, or is for another name. "
                "Set TOCSIN_INDEX_CA_FILE to the certificate of the authority that signed it.",
                reason="INDEX_UNTRUSTED",
            )
        return Unavailable(
            f"Cannot reach the search server at {self.url} ({type(error).__name__}). Is it running?",
            reason="INDEX_UNAVAILABLE",
        )


def cause(answer: object) -> tuple[str, str]:
    """The type and reason of the error in an answer, as far as it gives them."""
    error = answer.get("error") if isinstance(answer, dict) else None
    if isinstance(error, dict):
        error = (error.get("root_cause") or [error])[0]
        return str(error.get("type", "")), str(error.get("reason", ""))
    return "", str(error or "")


def _credentials(settings: ServerSettings, user: str, password: str) -> dict[str, str]:
    if settings.index_api_key:
        return {"authorization": f"ApiKey {settings.index_api_key}"}
    user, password = settings.index_user or user, settings.index_password or password
    if password and not user:
        raise InvalidArgument("TOCSIN_INDEX_PASSWORD needs TOCSIN_INDEX_USER.", reason="BAD_SETTING")
    return {"authorization": f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"} if user else {}


def _tls_context(ca_file: str) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=ca_file or None)
    except OSError as error:
        raise InvalidArgument(f"Cannot use TOCSIN_INDEX_CA_FILE: {error}.", reason="BAD_SETTING") from None
    # Python 3.13 turned this on, and the authority that Elasticsearch makes for itself does not pass it.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def _elasticsearch(url: str, timeout: float, tls: Mapping[str, object]) -> _Client:
    library = require("elasticsearch", _PURPOSE)
    logging.getLogger("elastic_transport").setLevel(logging.ERROR)
    # No retries: a write whose answer was lost would seem to conflict with itself.
    client = library.Elasticsearch(
        url, request_timeout=timeout, max_retries=0, connections_per_node=_CONNECTIONS, **tls
    )

    def send(method: str, path: str, parameters: Any, headers: Any, body: bytes | None) -> tuple[int, Any]:
        try:
            return 200, client.perform_request(method, path, params=parameters, headers=headers, body=body).body
        except library.ApiError as error:
            return error.status_code, error.body

    return _Client(send, library.TransportError, client.close)


def _opensearch(url: str, timeout: float, tls: Mapping[str, object]) -> _Client:
    library = require("opensearchpy", _PURPOSE)
    logging.getLogger("opensearch").setLevel(logging.ERROR)  # its warnings are our errors, and may quote documents
    client = library.OpenSearch(url, timeout=timeout, max_retries=0, pool_maxsize=_CONNECTIONS, **tls)

    def send(method: str, path: str, parameters: Any, headers: Any, body: bytes | None) -> tuple[int, Any]:
        try:
            return 200, client.transport.perform_request(method, path, parameters, body, headers=headers)
        except library.TransportError as error:
            if not isinstance(error.status_code, int):
                raise
            return error.status_code, error.info

    return _Client(send, library.OpenSearchException, client.close)
