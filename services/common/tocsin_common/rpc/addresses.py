"""Hosts and HOST:PORT addresses."""

from ipaddress import ip_address


def host_of(address: str) -> str:
    """The host of HOST, HOST:PORT or [HOST]:PORT."""
    host, _, port = address.rpartition(":")
    return (host if port.isdigit() and host else address).strip("[]").lower()


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
