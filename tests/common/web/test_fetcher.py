"""The guard is judged by parsing and fake resolvers. Every connection goes to a test's own loopback server."""

import gzip
import ipaddress
import shutil
import ssl
import subprocess
from email.utils import formatdate
from time import time

import pytest

from tests.support.web import WebServer, endless, loopback_fetcher, stall
from tocsin_common.web.fetcher import Fetcher, FetchError, FetchSettings
from tocsin_common.web.guard import Guard, is_public, parse_url


@pytest.fixture
def web():
    with WebServer({"/ok": "fine"}) as server:
        yield server


def failure(action, *arguments):
    with pytest.raises(FetchError) as caught:
        action(*arguments)
    return caught.value


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("192.0.0.99", "::1", "::", "fe80::1", "fc00::1", "fec0::1", "ff0e::1", "::10.0.0.1", "::ffff:100.64.0.1"),
        *("64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::"),
    ],
)
def test_special_addresses_are_not_public(address):
    assert not is_public(ipaddress.ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])
def test_ordinary_addresses_are_public(address):
    assert is_public(ipaddress.ip_address(address))


@pytest.mark.parametrize("url", ["file:///x", "ftp://a.test/", "a.test/feed", "http://", "http://a.test:99999", ""])
def test_only_web_addresses_parse(url):
    assert failure(parse_url, url).reason == "BAD_URL"


def test_one_private_record_condemns_a_host():
    guard = Guard(resolver=lambda _: ["93.184.216.34", "10.0.0.1"])
    assert failure(guard.addresses, parse_url("http://mixed.test")).reason == "ADDRESS_NOT_PUBLIC"


@pytest.mark.parametrize("listed", ["Wiki.test", "wiki.test:80", "10.0.0.0/8", "10.0.0.1"])
def test_an_operator_may_list_internal_hosts(listed):
    assert Guard([listed], lambda _: ["10.0.0.1"]).addresses(parse_url("http://wiki.test")) == ["10.0.0.1"]


def test_a_listed_port_opens_no_other():
    guard = Guard(["wiki.test:80"], lambda _: ["10.0.0.1"])
    assert failure(guard.addresses, parse_url("http://wiki.test:81")).reason == "ADDRESS_NOT_PUBLIC"


def test_an_unlisted_host_gets_no_request(web):
    fetcher = loopback_fetcher(internal_hosts=())
    for url in (web.url("/ok"), web.url("/ok", "a.test")):
        assert "TOCSIN_INTERNAL_HOSTS" in failure(fetcher.get, url).message
        assert failure(fetcher.post, url, b"", {}).permanent
    assert web.seen == []


def test_each_redirect_is_checked(web):
    web.routes["/out"] = (302, {"Location": web.url("/ok", "other.test")}, "")
    assert failure(loopback_fetcher(("a.test",)).get, web.url("/out", "a.test")).reason == "ADDRESS_NOT_PUBLIC"
    assert web.paths() == ["/out"]


def test_it_connects_to_the_address_that_it_checked(web):
    asked = []
    settings = FetchSettings(internal_hosts=("a.test",))
    fetcher = Fetcher(settings, resolver=lambda host: asked.append(host) or ["127.0.0.1"], proxies={})
    assert fetcher.get(web.url("/ok", "a.test")).body == b"fine"
    assert asked == ["a.test"]
    assert web.seen[0].headers["Host"] == f"a.test:{web.server_port}"
    assert web.seen[0].headers["User-Agent"].startswith("Tocsin/")


def test_only_permanent_redirects_move_an_address(web):
    web.routes |= {"/old": (301, {"Location": "/new"}, ""), "/new": (302, {"Location": "/ok"}, "")}
    response = loopback_fetcher().get(web.url("/old"))
    assert (response.url, response.moved_to) == (web.url("/ok"), web.url("/new"))
    assert loopback_fetcher().get(web.url("/new")).moved_to == ""


def test_a_circle_of_redirects_ends(web):
    web.routes["/loop"] = (302, {"Location": "/loop"}, "")
    assert failure(loopback_fetcher().get, web.url("/loop")).reason == "TOO_MANY_REDIRECTS"
    assert len(web.seen) == 1 + 10


def test_a_password_is_not_handed_to_another_host(web):
    web.routes["/out"] = (302, {"Location": web.url("/ok", "b.test")}, "")
    loopback_fetcher().get(web.url("/out", "user:word@a.test"))
    assert [seen.headers["Authorization"] for seen in web.seen] == ["Basic dXNlcjp3b3Jk", None]


def test_validators_are_sent_back(web):
    web.routes["/feed"] = (304, {}, "")
    assert loopback_fetcher().get(web.url("/feed"), etag='"é"', last_modified="then").not_modified
    assert (web.seen[0].headers["If-None-Match"], web.seen[0].headers["If-Modified-Since"]) == ('"é"', "then")


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_read(web, as_date):
    web.routes["/busy"] = (429, {"Retry-After": formatdate(time() + 600, usegmt=True) if as_date else "600"}, "")
    error = failure(loopback_fetcher().get, web.url("/busy"))
    assert (error.status, error.permanent, error.retry_after) == (429, False, pytest.approx(600, abs=60))


def test_a_retry_after_of_years_is_taken_as_a_day(web):
    web.routes["/busy"] = (429, {"Retry-After": "99999999"}, "")
    assert failure(loopback_fetcher().get, web.url("/busy")).retry_after == 86_400


def test_size_is_capped_after_unzipping(web):
    zipped = {"Content-Encoding": "gzip"}
    web.routes |= {
        "/small": (200, zipped, gzip.compress(b"fine")),
        "/cut": (200, zipped, gzip.compress(b"fine")[:-9]),
        "/bomb": (200, zipped, gzip.compress(bytes(2**22))),
        "/endless": endless,
    }
    fetcher = loopback_fetcher(fetch_megabytes=1)
    assert fetcher.get(web.url("/small")).body == b"fine"
    reasons = [failure(fetcher.get, web.url(path)).reason for path in ("/cut", "/bomb", "/endless")]
    assert reasons == ["CONNECTION_FAILED", "TOO_LARGE", "TOO_LARGE"]


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b"a")


@pytest.mark.parametrize("route", [stall, drip])
def test_time_is_capped(web, route):
    web.routes["/slow"] = route
    assert failure(loopback_fetcher(fetch_seconds=0.4).get, web.url("/slow")).reason == "TIMED_OUT"


def test_a_post_is_sent_and_never_redirected(web):
    web.routes["/moved"] = (307, {"Location": "/ok"}, "")
    loopback_fetcher().post(web.url("/ok"), b"{}", {"X-Signature": "s"})
    assert (web.seen[0].method, web.seen[0].body, web.seen[0].headers["X-Signature"]) == ("POST", b"{}", "s")
    assert failure(loopback_fetcher().post, web.url("/moved"), b"{}", {}).status == 307
    assert web.paths() == ["/ok", "/moved"]


def test_a_proxy_fetches_names_that_only_it_can_resolve(web):
    web.routes["http://news.example/feed"] = "through"
    fetcher = loopback_fetcher((), {"http": web.url("", "me:word@127.0.0.1")})
    assert fetcher.get("http://news.example/feed").body == b"through"
    assert web.seen[0].headers["Proxy-Authorization"] == "Basic bWU6d29yZA=="
    for inside in ("http://wiki/", "http://db.internal/", "http://a.test/", "http://2130706433/", web.url("/ok")):
        assert failure(fetcher.get, inside).reason == "ADDRESS_NOT_PUBLIC"
    assert len(web.seen) == 1


def test_https_goes_through_a_tunnel_and_exceptions_go_direct(web):
    fetcher = loopback_fetcher(proxies={"all": web.url(""), "no": "a.test"})
    assert failure(fetcher.get, "https://news.example/").reason == "PROXY_REFUSED"
    fetcher.get(web.url("/ok", "a.test"))
    assert [(seen.method, seen.path) for seen in web.seen] == [("CONNECT", "news.example:443"), ("GET", "/ok")]


def test_certificates_are_checked_against_the_name(tmp_path, monkeypatch):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=a.test"
    names = ["-addext", "subjectAltName=DNS:a.test", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with WebServer({"/ok": "fine"}, tls) as web:
        assert "certificate" in failure(loopback_fetcher().get, web.url("/ok", "a.test")).message
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert loopback_fetcher().get(web.url("/ok", "a.test")).body == b"fine"
        assert "certificate" in failure(loopback_fetcher().get, web.url("/ok", "b.test")).message
