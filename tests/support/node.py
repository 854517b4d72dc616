"""Stands in for a node: runs a pod's own command and environment as a process with a loopback address."""

import base64
import itertools
import os
import random
import re
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from pathlib import Path

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.support.waiting import eventually
from tocsin_common.settings import cache_folder


class _Names(socketserver.BaseRequestHandler):
    """DNS for headless Services: a name's A records are its ready pods."""

    def handle(self):
        query, reply_to = self.request
        end = query.index(b"\0", 12) + 5
        name, wants_ipv4 = query[13 : 13 + query[12]].decode().lower(), query[end - 4 : end - 2] == b"\0\1"
        found = [pod.address for pod in self.server.node.pods if wants_ipv4 and pod.ready and pod.name == name]
        records = b"".join(b"\xc0\x0c" + struct.pack("!HHIH", 1, 1, 0, 4) + socket.inet_aton(one) for one in found)
        header = query[:2] + struct.pack("!HHHHH", 0x8180, 1, len(found), 0, 0)
        reply_to.sendto(header + query[12:end] + records, self.client_address)


class Pod:
    def __init__(self, name, address, command, environment, probe_port):
        self.name, self.address, self.environment, self.ready = name, address, environment, False
        self._probe_port = probe_port
        self.process = subprocess.Popen([Path(sys.executable).with_name(command[0]), *command[1:]], env=environment)

    def wait_until_ready(self):
        self.ready = eventually(self._probe, 180)

    def _probe(self):
        assert self.process.poll() is None, f"{self.name} ended"
        try:
            with grpc.insecure_channel(f"{self.address}:{self._probe_port}") as channel:
                answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=5)
        except grpc.RpcError:
            return False
        return answer.status == answer.SERVING


class Node:
    """`overrides` are the operator's own values, such as the index's address."""

    def __init__(self, plane, folder, overrides):
        self.pods, self._plane, self._folder, self._overrides = [], plane, folder, overrides
        self._subnet, self._numbers = f"127.{random.randint(1, 250)}.{random.randint(1, 250)}", itertools.count(1)
        self._values = {
            (item["kind"], item["metadata"]["name"]): {
                key: base64.b64decode(value).decode() if item["kind"] == "Secret" else value
                for key, value in item["data"].items()
            }
            for item in plane.items("configmaps,secrets")
        }
        self._dns = socketserver.UDPServer(("127.0.0.1", 0), _Names)
        self._dns.node = self
        threading.Thread(target=self._dns.serve_forever, daemon=True).start()

    def start(self, template):
        spec, labels = template["spec"], template["metadata"]["labels"]
        (container,) = spec["containers"]
        address = f"{self._subnet}.{next(self._numbers)}"
        variables = self._variables(container, labels)
        local = {
            name: re.sub(r"0\.0\.0\.0|127\.0\.0\.1", address, value)
            .replace("dns:///", f"dns://127.0.0.1:{self._dns.server_address[1]}/")
            .replace("/scratch/data", str(self._folder / address))
            .replace("/scratch/cache", str(cache_folder()))
            for name, value in variables.items()
        }
        account = (
            self._plane.account(spec["serviceAccountName"]) if spec.get("automountServiceAccountToken", True) else {}
        )
        command = [_expanded(word, variables) for word in container["command"]]
        probe_port = container.get("readinessProbe", {}).get("grpc", {}).get("port")
        name = f"tocsin-{labels['app.kubernetes.io/component']}"
        self.pods.append(Pod(name, address, command, os.environ | local | account | self._overrides, probe_port))
        return self.pods[-1]

    def close(self):
        for pod in self.pods:
            pod.process.kill()
            pod.process.wait()
        self._dns.shutdown()
        self._dns.server_close()

    def _variables(self, container, labels):
        variables = {}
        for source in container["envFrom"]:
            kind, reference = (
                ("Secret", source["secretRef"]) if "secretRef" in source else ("ConfigMap", source["configMapRef"])
            )
            variables |= {} if reference.get("optional") else self._values[kind, reference["name"]]
        for variable in container["env"]:
            source = variable.get("valueFrom", {})
            if "fieldRef" in source:
                variables[variable["name"]] = labels[source["fieldRef"]["fieldPath"].split("'")[1]]
            elif not (secret := source.get("secretKeyRef")):
                variables[variable["name"]] = _expanded(variable["value"], variables)
            elif not secret.get("optional"):
                variables[variable["name"]] = self._values["Secret", secret["name"]][secret["key"]]
        return variables


def _expanded(text, variables):
    return re.sub(r"\$\((\w+)\)", lambda match: variables[match[1]], text)
