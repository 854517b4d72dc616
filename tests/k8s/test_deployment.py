"""The manifests on a real API server, with their containers' commands run as local processes."""

import json
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.commands import COMMAND
from tests.support.control_plane import PROGRAMS, run_control_plane
from tests.support.node import Node
from tests.support.samples import CHOLERA
from tests.support.search_server import scratch_indices
from tests.support.waiting import eventually
from tests.support.web import WebServer
from tocsin import Client
from tocsin.v1.common_pb2 import Example
from tocsin_common.cluster.api import Cluster
from tocsin_common.cluster.leases import ClusterLeases
from tocsin_common.errors import Cancelled

K8S = Path(__file__).parents[2] / "k8s"

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def plane(tmp_path_factory):
    if sys.platform != "linux" or not all(map(shutil.which, PROGRAMS)):
        pytest.skip(f"needs Linux with {', '.join(PROGRAMS)}")
    with run_control_plane(tmp_path_factory.mktemp("control-plane")) as started:
        assert "tocsin-stores" in started.run(K8S / "deploy", "production", "images.example.org", "1").stderr
        for overlay in ("trial", "production"):
            done = started.run(K8S / "deploy", overlay, "images.example.org", "1")
            assert done.returncode == 0, done.stderr
        yield started


@pytest.fixture(scope="module")
def templates(plane):
    return {item["metadata"]["name"]: item["spec"]["template"] for item in plane.items("deployments")}


@pytest.fixture(scope="module")
def collector():
    with WebServer({"/v1/traces": b""}) as server:
        yield server


@pytest.fixture(scope="module")
def node(plane, templates, search_server, collector, tmp_path_factory):
    """Two replicas of every service, and one gateway, which has no load balancer here."""
    folder = tmp_path_factory.mktemp("node")
    with scratch_indices(search_server) as index:
        own = {
            **index,
            "TOCSIN_INDEX_PASSWORD": "",
            "TOCSIN_MODEL_STORE": str(folder / "models"),
            "TOCSIN_LOG_LEVEL": "warning",
            "TOCSIN_DRAIN_SECONDS": "2",
            "TOCSIN_EMERGING_SECONDS": "0",
            "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url(""),
        }
        with closing(Node(plane, folder, own)) as started:
            for name, template in templates.items():
                for pod in [started.start(template) for _ in range(1 if name == "tocsin-gateway" else 2)]:
                    pod.wait_until_ready()
            yield started


def pods(node, service):
    return [pod for pod in node.pods if pod.name == f"tocsin-{service}" and pod.ready]


@pytest.fixture(scope="module")
def client(node):
    (gateway,) = pods(node, "gateway")
    with Client(f"{gateway.address}:8643", key=gateway.environment["TOCSIN_ADMIN_KEY"]) as opened:
        eventually(lambda: all(service.serving for service in opened.health().services))
        yield opened


def metrics(pod):
    return httpx.get(f"http://{pod.address}:9090/metrics", trust_env=False, timeout=60).text


def test_the_overlays_and_the_ingress_apply_without_a_warning(plane, templates):
    plane.kubectl("apply", "--warnings-as-errors", "-f", K8S / "examples" / "ingress.yaml")
    spec = templates["tocsin-ner"]["spec"]
    assert {one["image"] for one in spec["containers"] + spec["initContainers"]} == {"images.example.org/tocsin-ner:1"}
    for account, verb, resource in (("ner", "get", "secrets"), ("signals", "create", "jobs"), ("job", "get", "leases")):
        asked = ["auth", "can-i", verb, resource, "-n", "tocsin", f"--as=system:serviceaccount:tocsin:tocsin-{account}"]
        assert plane.run("kubectl", *asked).stdout.strip() == "no"


def test_a_lease_of_any_name_has_one_holder(plane, monkeypatch):
    account = plane.account("tocsin-relevance")
    for name, value in account.items():
        monkeypatch.setenv(name, value)
    one, other = (ClusterLeases(Cluster(Path(account["TOCSIN_SERVICE_ACCOUNT_FOLDER"]))) for _ in range(2))
    assert one.acquire("teach/Été_1", 60) and not other.acquire("teach/Été_1", 60) and other.acquire("teach/Été.1", 60)
    one.release("teach/Été_1")
    assert other.acquire("teach/Été_1", 60)


def test_the_main_job_runs_over_both_replicas_and_is_measured_and_traced(node, client, collector):
    def has_reached_both():
        client.ingest(CHOLERA)
        return all('method="tocsin.v1.NerService/Annotate"' in metrics(pod) for pod in pods(node, "ner"))

    def scraped_with_gauges():
        text = "".join(metrics(pod) for pod in [*pods(node, "gateway"), *pods(node, "ingest")])
        return all(f"# TYPE {name} " in text for name in re.findall(r"tocsin_\w+", alerts)) and text

    alerts = (K8S / "examples" / "alerts.yaml").read_text()
    eventually(has_reached_both)
    assert [(signal.country, signal.cases) for signal in client.signals("cholera")] == [("ZM", 310)]
    scraped = eventually(scraped_with_gauges)  # one that is slow to be read is left out
    assert (
        'tocsin_index{what="signals"} 1.0' in scraped and 'tocsin_model_version{kind="filter",name="news"} 0' in scraped
    )

    def services_of_the_longest_trace():
        from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

        traces = {}
        for batch in (
            one
            for seen in list(collector.seen)
            for one in ExportTraceServiceRequest.FromString(seen.body).resource_spans
        ):
            (name,) = [pair.value.string_value for pair in batch.resource.attributes if pair.key == "service.name"]
            for span in batch.scope_spans[0].spans:
                traces.setdefault(span.trace_id, set()).add(name.removeprefix("tocsin-"))
        return max(traces.values(), key=len, default=None)

    eventually(lambda: services_of_the_longest_trace() == {"gateway", "ingest", "ner", "relevance", "signals"})


def test_training_runs_as_a_job_and_cancelling_deletes_it(plane, node, client):
    texts = {"yes": "I am ill with a fever", "no": "The match was fun"}
    examples = [
        Example(document={"text": f"{text} {n}"}, labels=[label]) for n in range(20) for label, text in texts.items()
    ]
    with ThreadPoolExecutor() as pool:
        cancelled = pool.submit(client.train_filter, "never", examples)
        eventually(lambda: plane.items("jobs"))
        client.cancel_operation(next(client.operations()).name)
        assert isinstance(cancelled.exception(), Cancelled) and not plane.items("jobs")

        trained = pool.submit(client.train_filter, "on-a-job", examples)
        (job,) = eventually(lambda: plane.items("jobs"))
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "job"}, "spec": job["spec"]["template"]["spec"]}
        plane.kubectl("create", "--dry-run=server", "--warnings-as-errors", "-f", "-", input=json.dumps(pod))
        assert node.start(job["spec"]["template"]).process.wait(240) == 0
        assert trained.result().version == 1
    eventually(lambda: not plane.items("jobs"))
    assert all(next(client.classify("I am ill", model="on-a-job")).model == "on-a-job@1" for _ in range(4))
    assert not list(Path(node.pods[0].environment["TOCSIN_MODEL_STORE"]).glob("operations/*/*"))


def test_check_passes_and_then_names_a_missing_privilege(plane, node, client):
    def check():
        done = subprocess.run(
            [*COMMAND, "check", "--json"], env=pods(node, "gateway")[0].environment, capture_output=True
        )
        return done.returncode, [json.loads(line)["problem"] for line in done.stdout.splitlines()]

    before = client.status().documents
    assert check() == (0, [""] * 5)
    assert client.status().documents == before
    plane.kubectl("patch", "rolebinding/tocsin-jobs", "--type=json", '--patch=[{"op":"remove","path":"/subjects/0"}]')
    status, problems = check()
    assert status == 1 and "tocsin-icd9 may not create jobs.batch" in problems[-1]


def test_under_load_replacing_each_replica_in_turn_fails_no_call(node, templates, client):
    stop = threading.Event()

    def load():
        number = 0
        while not stop.wait(0.3):
            number += 1
            report = client.ingest(
                {"text": f"Measles has infected {number + 2} children in Peru.", "published": "2024-05-01"}
            )
            assert report.accepted + report.duplicates == 1
            assert list(client.signals("measles")) and list(client.code("Asthma."))
            assert client.clusterings() == []
        return number

    before = client.status().documents
    with ThreadPoolExecutor() as pool:
        calls = pool.submit(load)
        try:
            for turn in (0, 1):
                old = [pods(node, name.removeprefix("tocsin-"))[0] for name in templates if name != "tocsin-gateway"]
                new = [node.start(templates[pod.name]) for pod in old]
                for pod in new:
                    pod.wait_until_ready()
                for pod in old:
                    pod.ready = False
                    pod.process.terminate()
                assert [pod.process.wait(60) for pod in old] == [0] * len(old), turn
        finally:
            stop.set()
        assert calls.result() == client.status().documents - before


def test_a_killed_leader_is_replaced(plane, node, templates):
    def leader():
        leases = {item["metadata"]["name"]: item["spec"] for item in plane.items("leases")}
        return leases.get("tocsin-poll-sources", {}).get("holderIdentity")

    first, old = eventually(leader), pods(node, "ingest")
    node.start(templates["tocsin-ingest"]).wait_until_ready()
    assert leader() == first
    for pod in old:
        pod.process.kill()
    eventually(lambda: leader() not in (first, None))
