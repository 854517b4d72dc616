"""A scripted web server on loopback, and fetchers that can reach nothing else."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from xml.sax.saxutils import escape

from tocsin_common.web.fetcher import Fetcher, FetchSettings


class Seen(NamedTuple):
    method: str
    path: str
    headers: object
    body: bytes


class WebServer(ThreadingHTTPServer):
    """Answers from `routes`, by path without the query, and with 404 otherwise. Use it in a `with` block.

    A route is a body, a tuple (status, headers, body), or a function of the handler that returns either, or returns
    None having written its own answer. A function that waits should wait on `closing`.
    """

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, routes=None, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.scheme = "https" if tls else "http"
        self.routes = dict(routes or {})
        self.seen = []
        self.closing = threading.Event()

    def url(self, path, host="127.0.0.1"):
        return f"{self.scheme}://{host}:{self.server_port}{path}"

    def paths(self):
        return [request.path for request in self.seen if request.path != "/robots.txt"]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(self.command, self.path, self.headers, body))
        route = self.server.routes.get(self.path.partition("?")[0], (404, {}, b""))
        with suppress(OSError):
            if (answer := route(self) if callable(route) else route) is None:
                return
            status, headers, content = answer if isinstance(answer, tuple) else (200, {}, answer)
            content = content.encode() if isinstance(content, str) else content
            self.send_response(status)
            for name, value in ({"Content-Length": len(content)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_CONNECT = answer

    def log_message(self, *_):
        pass


def stall(handler):
    handler.server.closing.wait()


def endless(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.closing.is_set():
        handler.wfile.write(b"<item>" * 10_000)


def resolve_test_names(host):
    """Every name under .test is this machine, and there are no others."""
    if not host.endswith(".test"):
        raise socket.gaierror(host)
    return ["127.0.0.1"]


def loopback_fetcher(internal_hosts=("127.0.0.1",), proxies=None, **settings):
    return Fetcher(
        FetchSettings(internal_hosts=internal_hosts, **settings), resolver=resolve_test_names, proxies=proxies or {}
    )


def rss(*items):
    """A feed of items, each a dictionary from tag to text."""
    written = ("".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in item.items()) for item in items)
    entries = "".join(f"<item>{item}</item>" for item in written)
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Invented news</title>{entries}</channel></rss>'


def article(title, *paragraphs, head=""):
    """A page with the usual furniture round its article."""
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "Sport", "Weather"))
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f"<!DOCTYPE html><html><head><meta charset='utf-8'><title>{title} | Invented News</title>{head}</head><body>"
        f"<nav><ul>{menu}</ul></nav><article><h1>{title}</h1>{body}</article><footer>All rights reserved</footer>"
        "</body></html>"
    )
