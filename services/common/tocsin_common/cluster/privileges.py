"""What each service's account must be allowed to do."""

from collections.abc import Iterator

from tocsin_common.cluster.api import Cluster

_LEASES = [("coordination.k8s.io", "leases", verb) for verb in ("get", "create", "update")]
_JOBS = [("apps", "deployments", "get"), *(("batch", "jobs", verb) for verb in ("create", "get", "delete"))]
NEEDS = {
    "gateway": _LEASES,
    "icd9": _JOBS,
    "ingest": _LEASES + _JOBS,
    "ner": _JOBS,
    "relevance": _LEASES + _JOBS,
    "signals": _LEASES,
    "topics": _LEASES + _JOBS,
}


def missing_privileges(cluster: Cluster) -> Iterator[str]:
    for service, needs in NEEDS.items():
        account = f"tocsin-{service}"
        for group, resource, verb in needs:
            asked = {
                "namespace": cluster.namespace,
                "group": group,
                "resource": resource,
                "verb": verb,
                "name": account,
            }
            spec = {"user": f"system:serviceaccount:{cluster.namespace}:{account}", "resourceAttributes": asked}
            review = cluster.authorization.create_namespaced_local_subject_access_review
            body = {"metadata": {"namespace": cluster.namespace}, "spec": spec}
            if not cluster.call(review, body=body)["status"]["allowed"]:
                yield f"The service account {account} may not {verb} {resource}.{group}."
