"""The one fetcher for every address that comes from a user or a feed."""

import base64
import ssl
import sys
import time
import urllib.request
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from importlib.metadata import version
from typing import Annotated

import httpcore
import httpx
import msgspec

from tocsin_common.settings import Positive, load_settings
from tocsin_common.web.connection import Deadline, PinnedNetwork
from tocsin_common.web.guard import FetchError, Guard, Resolver, host_of, parse_url, resolve

__all__ = ["FetchError", "FetchSettings", "Fetcher", "Response"]

AGENT = "Tocsin"
MAX_REDIRECTS = 10
MAX_RETRY_AFTER = 86_400.0
_REDIRECTS = (301, 302, 303, 307, 308)


class FetchSettings(msgspec.Struct, frozen=True):
    """`docs/sources.md` describes each field."""

    internal_hosts: tuple[str, ...] = ()
    fetch_seconds: Annotated[float, msgspec.Meta(gt=0)] = 30
    fetch_megabytes: Positive = 16
    contact: Annotated[str, msgspec.Meta(pattern=r"^[ -~]*$")] = ""


@dataclass(frozen=True)
class Response:
    """An answer that is no error. `url` is where it came from, and `moved_to` the address to ask in future, if new."""

    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    moved_to: str = ""

    @property
    def not_modified(self) -> bool:
        return self.status == 304

    @property
    def media_type(self) -> str:
        """Such as "text/html". Empty if the server names none."""
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def charset(self) -> str:
        """The encoding that the server names, if any."""
        message = Message()
        message["content-type"] = self.headers.get("content-type", "")
        return message.get_content_charset("")


Send = Callable[[httpx.URL, Mapping[str, str]], Response]


class Fetcher:
    """Makes guarded requests, from any number of threads. Every failure, or status from 400 up, is a FetchError.

    `proxies` maps "http", "https" and "no" as the usual variables do. Default: those variables, or the system's choice.
    """

    def __init__(
        self,
        settings: FetchSettings | None = None,
        *,
        resolver: Resolver = resolve,
        proxies: Mapping[str, str] | None = None,
    ) -> None:
        self.settings = settings or load_settings(FetchSettings)
        self.guard = Guard(self.settings.internal_hosts, resolver)
        self._proxies = proxies
        about = f"outbreak monitoring; +{self.settings.contact}" if self.settings.contact else "outbreak monitoring"
        self._agent = f"{AGENT}/{version('tocsin')} ({about})"

    def get(self, url: str, *, etag: str = "", last_modified: str = "") -> Response:
        """Fetch an address, following redirects. Pass an earlier answer's validators to get a 304 if it still holds."""
        deadline = self._deadline()
        return follow(lambda hop, headers: self.send(hop, headers, deadline=deadline), url, etag, last_modified)

    def post(self, url: str, body: bytes, headers: Mapping[str, str]) -> Response:
        """Send a body. A redirect is an error, since following it would lose the body or hand it to another."""
        response = self.send(parse_url(url), headers, body=body)
        if response.status >= 300:
            message = f"The receiver redirects (HTTP {response.status}). Give its final address."
            raise FetchError(message, reason="HTTP_STATUS", status=response.status, permanent=True)
        return response

    def send(
        self, url: httpx.URL, headers: Mapping[str, str], *, body: bytes | None = None, deadline: Deadline | None = None
    ) -> Response:
        """Make one request: a POST if it has a body, or else a GET."""
        host, proxy = host_of(url), self._proxy_for(url)
        addresses = self.guard.addresses(url, proxied=proxy is not None)
        network = PinnedNetwork([] if proxy else addresses, deadline or self._deadline())
        tls = self._tls if url.scheme == "https" else None
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        try:
            with (
                httpcore.ConnectionPool(ssl_context=tls, proxy=proxy, network_backend=network) as pool,
                pool.stream(
                    "GET" if body is None else "POST", target, headers=self._headers(url, headers), content=body
                ) as answer,
            ):
                response = Response(str(url), answer.status, httpx.Headers(answer.headers, encoding="latin-1"), b"")
                if response.status >= 400:
                    raise _status_error(host, response)
                if response.status >= 300:
                    return response
                return replace(response, body=self._body(host, response, answer.iter_stream()))
        except httpcore.TimeoutException:
            raise FetchError(f"{host} was too slow to answer.", reason="TIMED_OUT") from None
        except httpcore.ProxyError as error:
            raise FetchError(f"The proxy refused to connect to {host}: {error}.", reason="PROXY_REFUSED") from None
        except (httpcore.NetworkError, httpcore.ProtocolError, zlib.error, OSError) as error:
            route = " through the proxy" if proxy else ""
            cause = str(error)[:200].rstrip(".") or "the connection was closed"
            raise FetchError(f"Cannot read from {host}{route}: {cause}.", reason="CONNECTION_FAILED") from None

    def _deadline(self) -> Deadline:
        return Deadline(time.monotonic() + self.settings.fetch_seconds, self.settings.fetch_seconds / 2)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        if sys.platform == "linux":  # OpenSSL's own paths are the system's, and truststore would load them each time
            return ssl.create_default_context()
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def _headers(self, url: httpx.URL, extra: Mapping[str, str]) -> list[tuple[bytes, bytes]]:
        headers = httpx.Headers(
            {"Host": url.netloc.decode(), "User-Agent": self._agent, "Accept": "*/*", "Accept-Encoding": "gzip"},
            encoding="latin-1",
        )
        if url.userinfo:
            headers["Authorization"] = "Basic " + base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        for name, value in extra.items():
            headers[name] = value
        return headers.raw

    def _proxy_for(self, url: httpx.URL) -> httpcore.Proxy | None:
        proxies = urllib.request.getproxies() if self._proxies is None else self._proxies
        if not (address := proxies.get(url.scheme) or proxies.get("all")):
            return None
        host = url.netloc.decode()
        if self._proxies is None:
            if urllib.request.proxy_bypass(host):
                return None
        elif urllib.request.proxy_bypass_environment(host, proxies):  # type: ignore[attr-defined]
            return None
        try:
            proxy = parse_url(address if "://" in address else f"http://{address}")
        except FetchError:
            raise FetchError("The proxy's address must start with http:// or https://.", reason="BAD_PROXY") from None
        return httpcore.Proxy(
            httpcore.URL(scheme=proxy.raw_scheme, host=proxy.raw_host, port=proxy.port, target=b"/"),
            auth=(proxy.username.encode(), proxy.password.encode()) if proxy.userinfo else None,
            ssl_context=self._tls if proxy.scheme == "https" else None,
        )

    def _body(self, host: str, response: Response, pieces: Iterable[bytes]) -> bytes:
        """Read and unzip a body, stopping at the limit: a few kilobytes of gzip can hold gigabytes."""
        limit = self.settings.fetch_megabytes * 2**20
        zipped = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
        unzip = zlib.decompressobj(zlib.MAX_WBITS | 32) if zipped else None
        body, received = bytearray(), 0
        for piece in pieces:
            received += len(piece)
            body += unzip.decompress(piece, limit + 1 - len(body)) if unzip else piece
            if max(len(body), received) > limit:
                raise FetchError(
                    f"The answer from {host} is larger than {self.settings.fetch_megabytes} MB "
                    "(TOCSIN_FETCH_MEGABYTES).",
                    reason="TOO_LARGE",
                    permanent=True,
                )
        if unzip and received and not unzip.eof:
            raise zlib.error("the compressed answer was cut short")
        return bytes(body)


def follow(send: Send, url: str, etag: str, last_modified: str) -> Response:
    """Make a conditional GET through `send`, and one more for each redirect."""
    validators = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    headers = {name: value for name, value in validators.items() if value}
    hop, moved_to, all_permanent = parse_url(url), "", True
    for _ in range(MAX_REDIRECTS + 1):
        response = send(hop, headers)
        if response.status < 300 or response.not_modified:
            return replace(response, moved_to=moved_to)
        if response.status not in _REDIRECTS or "location" not in response.headers:
            raise _status_error(host_of(hop), response)
        previous, hop = hop, parse_url(response.headers["location"].encode("latin-1").decode(errors="replace"), hop)
        if previous.userinfo and (hop.scheme, hop.netloc) == (previous.scheme, previous.netloc):
            hop = hop.copy_with(userinfo=previous.userinfo)
        if all_permanent := all_permanent and response.status in (301, 308):
            moved_to = str(hop)
    raise FetchError(f"{host_of(hop)} redirects in a circle.", reason="TOO_MANY_REDIRECTS", permanent=True)


def _status_error(host: str, response: Response) -> FetchError:
    status = response.status
    return FetchError(
        f"{host} answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".rstrip() + ".",
        reason="HTTP_STATUS",
        status=status,
        retry_after=_retry_after(response.headers.get("retry-after", "").strip()),
        permanent=status < 500 and status not in (408, 425, 429),
    )


def _retry_after(value: str) -> float:
    """Read seconds or an HTTP date."""
    try:
        moment = parsedate_tz(value)
        seconds = mktime_tz(moment) - time.time() if moment else float(int(value))
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), MAX_RETRY_AFTER)
