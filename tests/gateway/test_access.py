"""Keys, roles, rates, TLS and the sign-on proxy, at a real gateway."""

import json
import ssl

import grpc
import httpx
import pytest
import trustme
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from tests.support.commands import Command
from tests.support.ports import free_port
from tests.support.samples import CHOLERA
from tests.support.waiting import eventually
from tocsin import Client, TocsinError
from tocsin.client.remote import gateway_channel
from tocsin.stack import run_stack
from tocsin.v1.options_pb2 import Role
from tocsin.v1.signals_pb2 import WatchSignalsResponse
from tocsin.v1.terms_pb2 import AddGazetteerRequest
from tocsin_common.errors import FailedPrecondition, ResourceExhausted, Unauthenticated, Unavailable
from tocsin_common.rpc.contract import methods
from tocsin_gateway.access.gate import Gate
from tocsin_gateway.access.keys import Keys
from tocsin_gateway.access.rates import RateLimits
from tocsin_gateway.settings import GatewaySettings

ADMIN_KEY, PROXY_SECRET = "a" * 24, "p" * 24
METRICS = f"127.0.0.1:{free_port()}"
ROLES = ("reader", "analyst", "admin")
# Bytes that are no message: a call that is let in fails harmlessly in its service.
GARBAGE = b"\xff\xff"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """A stack under TLS, its CA file, and a key for each role."""
    folder, authority = tmp_path_factory.mktemp("locked"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    environment = {
        "TOCSIN_LOG_LEVEL": "warning",
        "TOCSIN_METRICS_LISTEN": METRICS,
        "TOCSIN_ADMIN_KEY": ADMIN_KEY,
        "TOCSIN_PROXY_SECRET": PROXY_SECRET,
        "TOCSIN_PROXY_ANALYST_GROUPS": "epidemiology",
        "TOCSIN_TLS_CERT_FILE": str(folder / "server.pem"),
        "TOCSIN_TLS_KEY_FILE": str(folder / "server.pem"),
    }
    with run_stack(folder / "data", environment=environment) as stack:
        with Client(stack.gateway, key=ADMIN_KEY, ca_file=folder / "ca.pem") as admin:
            keys = {role: admin.create_key(f"the-{role}", role).secret for role in ROLES}
        yield stack, folder / "ca.pem", keys


@pytest.fixture
def http(locked):
    stack, ca_file, _ = locked
    verify = ssl.create_default_context(cafile=ca_file)
    with httpx.Client(base_url=stack.console, verify=verify, trust_env=False, timeout=60) as opened:
        yield opened


def reflected_methods(stack, ca_file):
    with grpc.secure_channel(stack.gateway, grpc.ssl_channel_credentials(ca_file.read_bytes())) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        return [
            f"/{name}/{method.name}"
            for name in database.get_services()
            if not name.startswith("grpc.")
            for service in database.FindFileContainingSymbol(name).service
            if name.endswith(f".{service.name}")
            for method in service.method
        ]


def test_every_method_is_served_and_checked_against_every_role_and_none(locked, http):
    stack, ca_file, keys = locked
    paths = reflected_methods(stack, ca_file)
    assert sorted(paths) == sorted(methods())
    for role, key in [*keys.items(), (None, ""), (None, "tocsin_wrong")]:
        channel = gateway_channel(stack.gateway, key=key, ca_file=str(ca_file), user="")
        for path in paths:
            method = methods()[path]
            allowed = role and Role.Value(f"ROLE_{role.upper()}") >= method.role
            refusal = "PERMISSION_DENIED" if role else "UNAUTHENTICATED"
            with pytest.raises(TocsinError) as raised:
                answer = channel.method(path)([GARBAGE] if method.streams_requests else GARBAGE)
                list(answer)
            assert raised.value.code == ("INVALID_ARGUMENT" if allowed else refusal), (path, role, raised.value)
            response = http.post(path, content=GARBAGE, headers={"authorization": f"Bearer {key}"} if key else {})
            assert response.json()["error"]["status"] == raised.value.code, (path, role)
        channel.close()


def test_a_key_names_its_holder_is_limited_stored_hashed_and_revocable(locked, tmp_path):
    stack, ca_file, _ = locked
    admin = Command(tmp_path, TOCSIN_SERVER=stack.gateway, TOCSIN_KEY=ADMIN_KEY, TOCSIN_CA_FILE=str(ca_file))
    secret = admin("keys", "create", "slow", "--calls-a-minute", 2).stdout.strip()
    assert not any(secret.encode() in path.read_bytes() for path in stack.data.glob("records.sqlite*"))
    with Client(stack.gateway, key=secret, ca_file=ca_file, user="somebody-else") as client:
        assert [client.installation().user for _ in range(2)] == ["slow", "slow"]
        with pytest.raises(ResourceExhausted, match="2 calls a minute"):
            client.installation()
        admin("keys", "revoke", "slow")
        with pytest.raises(Unauthenticated, match="revoked"):
            client.installation()


def test_revoking_a_key_ends_its_streams(locked, http):
    stack, ca_file, keys = locked
    watch, upload = "/tocsin.v1.SignalService/WatchSignals", "/tocsin.v1.TermService/AddGazetteer"

    def revoke_midway():
        yield AddGazetteerRequest(name="towns").SerializeToString()
        eventually(lambda: len(list(admin.operations())) > earlier)
        admin.revoke_key("leaver")
        yield b""

    with Client(stack.gateway, key=keys["admin"], ca_file=ca_file) as admin:
        secret, earlier = admin.create_key("leaver", "analyst").secret, len(list(admin.operations()))
        with (
            Client(stack.gateway, key=secret, ca_file=ca_file) as leaver,
            http.stream("POST", watch, headers={"authorization": f"Bearer {secret}"}) as response,
        ):
            over_grpc, over_http = leaver.channel.method(watch)(b""), response.iter_lines()
            assert next(over_grpc) and next(over_http)
            with pytest.raises(Unauthenticated, match="revoked"):
                leaver.channel.method(upload)(revoke_midway())
            admin.ingest(CHOLERA)
            # A quiet stream repeats its cursor, and one of those may have come before the revocation.
            with pytest.raises(Unauthenticated, match="revoked"):
                next(data for data in over_grpc if WatchSignalsResponse.FromString(data).HasField("signal"))
            (last,) = (line for line in map(json.loads, over_http) if line.keys() != {"cursor"})
            assert last["error"]["status"] == "UNAUTHENTICATED"


def test_a_certificate_that_is_not_trusted_is_named(locked):
    with Client(f"https://{locked[0].gateway}") as client, pytest.raises(Unavailable, match="not trusted"):
        client.roll_back_model("news")
    with Client(locked[0].gateway) as client, pytest.raises(Unavailable, match="does it need TLS"):
        client.roll_back_model("news")


def test_the_gateway_of_a_stack_serves_metrics(locked):
    assert "tocsin_model_version" in httpx.get(f"http://{METRICS}", trust_env=False, timeout=60).text


def test_only_the_proxy_can_vouch_for_a_user(http):
    def post(method, **headers):
        return http.post(f"/tocsin.v1.{method}", headers={"x-forwarded-user": "duty"} | headers)

    vouched = {"x-tocsin-proxy-secret": PROXY_SECRET}
    assert post("HealthService/GetInstallation", **{"x-tocsin-proxy-secret": "guess"}).status_code == 401
    assert post("HealthService/GetInstallation", **vouched).json()["user"] == "duty"
    assert post("SignalService/UpdateSignals", **vouched).status_code == 403
    assert (
        post("SignalService/UpdateSignals", **vouched, **{"x-forwarded-groups": "x, epidemiology"}).status_code == 200
    )


def test_listening_beyond_loopback_needs_a_key_or_a_token(runtime, tmp_path):
    with pytest.raises(FailedPrecondition, match="no keys"):
        Gate(GatewaySettings(host="0.0.0.0"), Keys(runtime.records), "").check_start()
    assert "TOCSIN_TOKEN" in Command(tmp_path, TOCSIN_LISTEN="0.0.0.0:0")("serve", "ner", status=1).stderr


def test_a_rate_refills_with_time():
    now = [0.0]
    limits = RateLimits(lambda: now[0])
    limits.take("a", 1)
    limits.take("b", 1)
    now[0] = 59
    with pytest.raises(ResourceExhausted, match=r"in 1\.0 s"):
        limits.take("a", 1)
    now[0] = 60
    limits.take("a", 1)
