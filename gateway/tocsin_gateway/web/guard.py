"""What keeps other web sites away from a gateway that a browser can reach."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tocsin_common.errors import PermissionDenied, TocsinError
from tocsin_common.rpc.addresses import host_of, is_loopback
from tocsin_gateway.web.api import error_response

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """Refuses foreign Host headers (DNS rebinding) and requests that another site's page sent, and sets the policy."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            self._check(scope["method"], Headers(scope=scope))
            await self._app(scope, receive, send_guarded)
        except TocsinError as error:
            await error_response(error)(scope, receive, send_guarded)

    def _check(self, verb: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not is_loopback(host_of(host)) and host_of(host) not in self._hosts:
            message = "This gateway does not answer to that host name. An operator lists it in TOCSIN_ALLOWED_HOSTS."
            raise PermissionDenied(message, reason="FOREIGN_HOST")
        # A browser names the sending page's origin on every POST. Other programs name none.
        if verb not in ("GET", "HEAD") and headers.get("origin", f"//{host}").lower().partition("//")[2] != host:
            raise PermissionDenied("Requests from other sites' pages are refused.", reason="CROSS_SITE")
