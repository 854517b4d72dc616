"""Which addresses may be fetched: HTTP and HTTPS, at public hosts or those that the operator lists."""

import ipaddress
import re
import socket
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import httpx

from tocsin_common.documents import MAX_URL_CHARACTERS
from tocsin_common.errors import Unavailable

Resolver = Callable[[str], Sequence[str]]
Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = ipaddress.IPv6Network("2000::/3")
_PROTOCOL_ASSIGNMENTS = ipaddress.IPv4Network("192.0.0.0/24")  # older Pythons take most of it for global
_LOCAL_NAME = re.compile(r"[^.]*|.*\.(local|localhost|localdomain|internal|lan|corp|home|arpa|svc|\d+|0x[\da-f]*)")


class FetchError(Unavailable):
    """A request that failed. `status` is the HTTP status, if one came, and `retry_after` the seconds to wait.

    `permanent` says that trying again will not help. The message never holds a path or password, which may be secret.
    """

    def __init__(
        self, message: str, *, reason: str, status: int = 0, retry_after: float = 0, permanent: bool = False
    ) -> None:
        super().__init__(message, reason=reason)
        self.status = status
        self.retry_after = retry_after
        self.permanent = permanent


def parse_url(url: str, base: httpx.URL | None = None) -> httpx.URL:
    """Parse an address, and refuse it unless it is HTTP or HTTPS."""
    try:
        parsed = base.join(url.strip()) if base else httpx.URL(url.strip())
        valid = parsed.scheme in ("http", "https") and parsed.host and 0 < port_of(parsed) < 2**16
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid or len(url) > MAX_URL_CHARACTERS:
        raise FetchError(
            "Not a web address: it must start with http:// or https:// and name a host.",
            reason="BAD_URL",
            permanent=True,
        )
    return parsed


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def host_of(url: httpx.URL) -> str:
    """The host's name as DNS has it."""
    return url.raw_host.decode("ascii").lower().rstrip(".")


def resolve(host: str) -> list[str]:
    """All of a host's IPv4 and IPv6 addresses, from the system."""
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def is_public(address: Address) -> bool:
    """Whether an address is on the internet. An IPv4 address wrapped in IPv6 is judged as itself."""
    if isinstance(address, ipaddress.IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    if address in _NAT64:
        return is_public(ipaddress.IPv4Address(address.packed[-4:]))
    if inner := address.ipv4_mapped or address.sixtofour:
        return is_public(inner)
    return address.is_global and address in _GLOBAL_UNICAST


class Guard:
    """Judges hosts. Each of `internal_hosts` is a name or address, with or without a port, or a network."""

    def __init__(self, internal_hosts: Iterable[str] = (), resolver: Resolver = resolve) -> None:
        self._names = {host.lower().rstrip(".") for host in internal_hosts}
        self._networks = []
        for name in self._names:
            with suppress(ValueError):
                self._networks.append(ipaddress.ip_network(name.strip("[]"), strict=False))
        self._resolver = resolver

    def is_listed(self, url: httpx.URL) -> bool:
        """Whether the operator has listed this host, as it is written."""
        host = host_of(url)
        written = f"[{host}]" if ":" in host else host
        if host in self._names or f"{written}:{port_of(url)}" in self._names:
            return True
        return (address := _literal(host)) is not None and self._in_listed_network(address)

    def addresses(self, url: httpx.URL, *, proxied: bool = False) -> list[str]:
        """Return the checked addresses to connect to. One that is not allowed condemns the host.

        Behind a proxy, outside names often do not resolve. Such a name passes, unless it looks like a local one.
        """
        host = host_of(url)
        try:
            found = [host] if _literal(host) is not None else list(self._resolver(host))
        except (OSError, UnicodeError):
            found = []
        if not found and not proxied:
            raise FetchError(f"Cannot find the host {host}.", reason="HOST_NOT_FOUND")
        allowed = all(map(self._allows, found)) if found else not _LOCAL_NAME.fullmatch(host)
        if not (allowed or self.is_listed(url)):
            raise FetchError(
                f"{host} is not a public host. If it is one of your own, list it in TOCSIN_INTERNAL_HOSTS.",
                reason="ADDRESS_NOT_PUBLIC",
                permanent=True,
            )
        return found

    def _allows(self, found: str) -> bool:
        address = ipaddress.ip_address(found)
        return is_public(address) or self._in_listed_network(address)

    def _in_listed_network(self, address: Address) -> bool:
        return any(address in network for network in self._networks)


def _literal(host: str) -> Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
