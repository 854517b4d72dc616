"""Operations as Kubernetes Jobs."""

import time
from typing import Any

from tocsin_common.cluster.api import Cluster
from tocsin_common.errors import Unavailable

JOB_ACCOUNT = "tocsin-job"
ROLE_LABEL = "tocsin/role"
_POLL_SECONDS = 2
_KEPT_SECONDS = 600
_GONE = 404


class JobWorker:
    """A Job made from the pod template of the service's Deployment, so that it has the same image and settings."""

    outlives_service = True

    def __init__(self, cluster: Cluster, memory: str, service: str, operation: str) -> None:
        self._cluster, self._name = cluster, f"tocsin-{service}-{operation.removeprefix('operations/')}"
        self._polled = time.monotonic()
        template = cluster.call(cluster.apps.read_namespaced_deployment, name=f"tocsin-{service}")["spec"]["template"]
        spec = {
            "backoffLimit": 0,
            "ttlSecondsAfterFinished": _KEPT_SECONDS,
            "template": _for_job(template, memory, service, operation),
        }
        metadata = {"name": self._name, "labels": template["metadata"]["labels"]}
        cluster.call(cluster.batch.create_namespaced_job, body={"metadata": metadata, "spec": spec})

    def wait(self, seconds: float) -> bool:
        time.sleep(seconds)
        if time.monotonic() - self._polled < _POLL_SECONDS:
            return False
        self._polled = time.monotonic()
        try:
            job = self._cluster.call(self._cluster.batch.read_namespaced_job, name=self._name, tolerate=[_GONE])
        except Unavailable:
            return False
        return not job or bool(job["status"].get("succeeded") or job["status"].get("failed"))

    def kill(self) -> None:
        delete = self._cluster.batch.delete_namespaced_job
        self._cluster.call(delete, name=self._name, propagation_policy="Background", tolerate=[_GONE])


def _for_job(template: dict[str, Any], memory: str, service: str, operation: str) -> dict[str, Any]:
    template["metadata"]["labels"][ROLE_LABEL] = "job"
    pod = template["spec"]
    pod.pop("serviceAccount", None)
    pod.update(restartPolicy="Never", serviceAccountName=JOB_ACCOUNT, automountServiceAccountToken=False)
    container = pod["containers"][0]
    for key in ("startupProbe", "readinessProbe", "livenessProbe", "ports", "args"):
        container.pop(key, None)
    container["command"] = ["python", "-m", "tocsin_common.work", service, operation]
    container["resources"] = {"requests": {"cpu": "500m", "memory": "1Gi"}, "limits": {"memory": memory}}
    return template
