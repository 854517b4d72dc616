"""The one place where every call from outside, over gRPC or HTTP, is identified and allowed or refused."""

from collections.abc import Mapping
from typing import NamedTuple

from tocsin.v1.options_pb2 import ROLE_ADMIN, ROLE_ANALYST, ROLE_READER, ROLE_UNSPECIFIED, Role
from tocsin_common.enums import value_word
from tocsin_common.errors import FailedPrecondition, PermissionDenied, Unauthenticated
from tocsin_common.rpc.addresses import is_loopback
from tocsin_common.rpc.call import MAX_USER_CHARACTERS, TOKEN_HEADER, Call, holds_secret
from tocsin_common.rpc.contract import Method
from tocsin_gateway.access.keys import Keys, digest
from tocsin_gateway.access.rates import RateLimits
from tocsin_gateway.settings import GatewaySettings

PROXY_HEADER = "x-tocsin-proxy-secret"


class Caller(NamedTuple):
    name: str
    role: int
    calls_a_minute: int = 0
    """0 is no limit."""


class Gate:
    """`token` is the secret of Tocsin's own processes, which the owner of the data folder also has."""

    def __init__(self, settings: GatewaySettings, keys: Keys, token: str) -> None:
        self._settings, self._keys, self._token = settings, keys, token
        self._rates = RateLimits()
        self._always_locked = bool(settings.admin_key or settings.proxy_secret or not is_loopback(settings.host))

    def check_start(self) -> None:
        settings = self._settings
        if is_loopback(settings.host) or settings.admin_key or settings.proxy_secret:
            return
        if all(key.HasField("revoke_time") for key in self._keys.known().values()):
            raise FailedPrecondition(
                f"Tocsin will not listen on {settings.host} with no keys. "
                "Make one with `tocsin keys create NAME --role admin`, or set TOCSIN_ADMIN_KEY.",
                reason="NO_KEYS",
            )

    def admit(self, method: Method, headers: Mapping[str, str], call: Call) -> None:
        caller = self._allowed(method, headers, call.user)
        call.user = caller.name
        call.check_access = lambda: self._allowed(method, headers, caller.name)
        if caller.calls_a_minute:
            self._rates.take(caller.name, caller.calls_a_minute)

    def is_locked(self) -> bool:
        """Whether callers must say who they are. Revoking the last key does not open the gate again."""
        return self._always_locked or bool(self._keys.known())

    def _allowed(self, method: Method, headers: Mapping[str, str], claimed: str) -> Caller:
        caller = self._identify(headers, claimed)
        if method.role == ROLE_UNSPECIFIED:
            raise PermissionDenied(f"{method.name} is not open to callers.", reason="METHOD_CLOSED")
        if caller.role < method.role:
            needed, held = (value_word(Role, role) for role in (method.role, caller.role))
            message = f"{method.name} needs the role {needed}, and {caller.name} has the role {held}."
            raise PermissionDenied(message, reason="ROLE_TOO_LOW")
        return caller

    def _identify(self, headers: Mapping[str, str], claimed: str) -> Caller:
        settings = self._settings
        if holds_secret(headers.get(TOKEN_HEADER, ""), self._token) or not self.is_locked():
            return Caller(claimed, ROLE_ADMIN)
        if holds_secret(headers.get(PROXY_HEADER, ""), settings.proxy_secret) and headers.get(
            settings.proxy_user_header.lower()
        ):
            return self._vouched_for(headers)
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthenticated(
                "This installation needs a key. A command reads it from TOCSIN_KEY, "
                "and other programs send the header `authorization: Bearer KEY`.",
                reason="NO_KEY",
            )
        if holds_secret(secret.strip(), settings.admin_key):
            return Caller("admin", ROLE_ADMIN, settings.calls_a_minute)
        key = self._keys.known().get(digest(secret.strip()))
        if key is None or key.HasField("revoke_time"):
            raise Unauthenticated("The key is unknown or revoked.", reason="BAD_KEY")
        return Caller(key.name, key.role, key.calls_a_minute or settings.calls_a_minute)

    def _vouched_for(self, headers: Mapping[str, str]) -> Caller:
        settings = self._settings
        groups = {group.strip() for group in headers.get(settings.proxy_groups_header.lower(), "").split(",")} - {""}
        role = ROLE_READER
        for higher, granted in (
            (ROLE_ANALYST, settings.proxy_analyst_groups),
            (ROLE_ADMIN, settings.proxy_admin_groups),
        ):
            role = higher if groups.intersection(granted) else role
        return Caller(headers[settings.proxy_user_header.lower()][:MAX_USER_CHARACTERS], role, settings.calls_a_minute)
