"""Leases as Kubernetes' own Lease objects."""

import math
import re
import secrets
import socket
import zlib
from datetime import UTC, datetime, timedelta

from tocsin_common.cluster.api import Cluster

_GONE, _CONFLICT = 404, 409


class ClusterLeases:
    """The lease `name` is an object named after it. A write names the version that was read, so only one wins."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster, self._api = cluster, cluster.coordination
        self._holder = f"{socket.gethostname()}-{secrets.token_hex(4)}"

    def acquire(self, name: str, seconds: float) -> bool:
        now, lease = datetime.now(UTC), self._read(name)
        held = lease["spec"] if lease else {}
        if held.get("holderIdentity", self._holder) != self._holder and now < _expiry(held):
            return False
        # The client drops a fraction of zero, and the server insists on six digits.
        renewed = now.replace(microsecond=now.microsecond or 1).isoformat()
        spec = {"holderIdentity": self._holder, "leaseDurationSeconds": math.ceil(seconds), "renewTime": renewed}
        if lease:
            return self._replace(lease, spec)
        body = {"metadata": {"name": _object_name(name)}, "spec": spec}
        return bool(self._cluster.call(self._api.create_namespaced_lease, body=body, tolerate=[_CONFLICT]))

    def release(self, name: str) -> None:
        if (lease := self._read(name)) and lease["spec"].get("holderIdentity") == self._holder:
            self._replace(lease, {})

    def _read(self, name: str) -> dict | None:
        return self._cluster.call(self._api.read_namespaced_lease, name=_object_name(name), tolerate=[_GONE])

    def _replace(self, lease: dict, spec: dict) -> bool:
        metadata = {key: lease["metadata"][key] for key in ("name", "resourceVersion")}
        replace, body = self._api.replace_namespaced_lease, {"metadata": metadata, "spec": spec}
        return bool(self._cluster.call(replace, name=metadata["name"], body=body, tolerate=[_CONFLICT, _GONE]))


def _object_name(name: str) -> str:
    """Kubernetes allows only lower-case letters, digits and hyphens. A checksum keeps apart names that lose others."""
    plain = re.sub("[^a-z0-9-]", "-", name)
    return f"tocsin-{plain}" if plain == name else f"tocsin-{plain}-{zlib.crc32(name.encode()):08x}"


def _expiry(spec: dict) -> datetime:
    return datetime.fromisoformat(spec["renewTime"]) + timedelta(seconds=spec["leaseDurationSeconds"])
