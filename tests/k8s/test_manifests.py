"""The rendered manifests, against what the code does."""

import re
import shutil
import subprocess
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
import yaml

from tocsin_common.cluster.privileges import NEEDS
from tocsin_common.rpc.contract import methods
from tocsin_common.service import load_service, service_names

ROOT = Path(__file__).parents[2]
ROW = ["ingest", "topics", "relevance", "signals", "ner"]
# Addresses set aside for documentation, which these tests only compare.
PUBLIC, API_SERVER = "203.0.113.9", "10.0.0.1"


@pytest.fixture(scope="module", params=["trial", "production"])
def rendered(request):
    if not shutil.which("kubectl"):
        pytest.skip("kubectl is not installed")
    command = ["kubectl", "kustomize", ROOT / "k8s" / "overlays" / request.param]
    return list(yaml.safe_load_all(subprocess.run(command, capture_output=True, check=True).stdout))


def source_of(service):
    (package,) = ROOT.glob("gateway/tocsin_gateway" if service == "gateway" else f"services/{service}/tocsin_*")
    return "".join(path.read_text(encoding="utf-8") for path in package.rglob("*.py"))


def calls_made(service):
    if service == "gateway":
        return set(service_names()) - {"gateway"}
    stubs = set(re.findall(r"(\w+Service)Stub\(", source_of(service)))
    return {method.served_by for method in methods().values() if method.service.rpartition(".")[2] in stubs}


def pod(service, role="server"):
    return {"app.kubernetes.io/component": service, "tocsin/role": role}


def selects(selector, labels):
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(rule["key"]) in rule["values"] if rule["operator"] == "In" else rule["key"] in labels
        for rule in selector.get("matchExpressions", [])
    )


def is_peer(peer, other):
    if isinstance(other, dict):
        return "podSelector" in peer and selects(peer["podSelector"], other)
    block = peer.get("ipBlock", {"cidr": "::/128"})
    inside = [ip_address(other) in ip_network(cidr) for cidr in (block["cidr"], *block.get("except", []))]
    return inside[0] and not any(inside[1:])


def allowed(rendered, caller, receiver, port):
    """Whether the network policies let a connection through. Each end is a pod's labels, or an outside address."""
    policies = [item["spec"] for item in rendered if item["kind"] == "NetworkPolicy"]

    def lets(own, other, direction, peers):
        rules = [
            rule for policy in policies if selects(policy["podSelector"], own) for rule in policy.get(direction, [])
        ]
        return any(
            port in [one["port"] for one in rule["ports"]]
            and (peers not in rule or any(is_peer(p, other) for p in rule[peers]))
            for rule in rules
        )

    return (isinstance(caller, str) or lets(caller, receiver, "egress", "to")) and (
        isinstance(receiver, str) or lets(receiver, caller, "ingress", "from")
    )


def test_the_policies_allow_every_call_that_the_code_makes_and_none_against_the_design(rendered):
    assert {"podSelector": {}, "policyTypes": ["Ingress", "Egress"]} in [item.get("spec") for item in rendered]
    for caller in service_names():
        may = (
            set(ROW[ROW.index(caller) :]) if caller in ROW else calls_made("gateway") if caller == "gateway" else set()
        )
        assert calls_made(caller) <= may, caller
        for role in ("server", "job"):
            assert {one for one in service_names() if allowed(rendered, pod(caller, role), pod(one), 50051)} == may


def test_each_service_has_its_ways_out_and_only_the_gateway_a_way_in(rendered):
    trial = any(item["kind"] == "StatefulSet" for item in rendered)
    for service in service_names():
        assert allowed(rendered, pod(service), API_SERVER, 6443)
        assert allowed(rendered, PUBLIC, pod(service), 8643) == (service == "gateway")
        assert not allowed(rendered, PUBLIC, pod(service), 50051)
        assert allowed(rendered, pod(service), PUBLIC, 587) == (service == "signals")
        for labels in (pod(service), pod(service, "job")):
            assert allowed(rendered, labels, API_SERVER, 53)
            assert allowed(rendered, labels, {"app": "elasticsearch"} if trial else PUBLIC, 9200)
            assert allowed(rendered, labels, PUBLIC, 80) == ("Fetcher(" in source_of(service)), service


def test_every_service_is_complete_and_no_secret_has_a_value(rendered):
    names = {(item["kind"], item["metadata"]["name"]) for item in rendered}
    for service in service_names():
        for kind in ("Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget", "ServiceAccount"):
            assert (kind, f"tocsin-{service}") in names
        assert f" AS {service}\n" in (ROOT / "Dockerfile").read_text()
        assert yaml.safe_load((ROOT / "compose.yaml").read_text())["services"][service]["build"]["target"] == service
    assert "Secret" not in {kind for kind, _ in names}


def test_the_privileges_asked_for_are_those_that_the_code_uses():
    for service in service_names():
        resources = {resource for _, resource, _ in NEEDS[service]}
        assert ("jobs" in resources) == bool(load_service(service).jobs), service
        assert ("leases" in resources) == bool(re.search(r"runtime\.(every|leases)", source_of(service))), service
