"""Calls to the Kubernetes API server, with the pod's own service account."""

import json
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from tocsin_common.errors import FailedPrecondition, Unavailable
from tocsin_common.extras import require

_TIMEOUT_SECONDS = 10


class Cluster:
    """`account` is the folder with the service account's `token`, `ca.crt` and `namespace`."""

    def __init__(self, account: Path) -> None:
        kubernetes = require("kubernetes", "Running on Kubernetes")
        configuration = kubernetes.client.Configuration()
        try:
            loader = kubernetes.config.incluster_config.InClusterConfigLoader
            loader(str(account / "token"), str(account / "ca.crt"), environ=os.environ).load_and_set(configuration)
            self.namespace = (account / "namespace").read_text().strip()
        except (kubernetes.config.ConfigException, OSError) as error:
            message = f"TOCSIN_KUBERNETES is set, but this is not a pod with a service account: {error}"
            raise FailedPrecondition(message, reason="NOT_IN_CLUSTER") from None
        # A web proxy that the pod has for feeds is no way to the API server.
        configuration.proxy = None
        client = kubernetes.client.ApiClient(configuration)
        self.apps, self.batch = kubernetes.client.AppsV1Api(client), kubernetes.client.BatchV1Api(client)
        self.coordination = kubernetes.client.CoordinationV1Api(client)
        self.authorization = kubernetes.client.AuthorizationV1Api(client)
        self._refusal = kubernetes.client.ApiException

    def call(self, method: Callable[..., Any], *, tolerate: Collection[int] = (), **arguments: Any) -> Any:
        """The answer as plain JSON values, or None if its HTTP status is one to tolerate."""
        from urllib3.exceptions import HTTPError

        try:
            answer = method(namespace=self.namespace, _request_timeout=_TIMEOUT_SECONDS, **arguments)
        except self._refusal as error:
            if error.status in tolerate:
                return None
            if error.status == 429 or not 400 <= error.status < 500:
                raise Unavailable(
                    f"The Kubernetes API server answered {error.status}.", reason="CLUSTER_BUSY"
                ) from None
            said = json.loads(error.body).get("message", error.reason)
            raise FailedPrecondition(f"Kubernetes refused: {said}", reason="CLUSTER_REFUSED") from None
        except HTTPError:
            raise Unavailable("Cannot reach the Kubernetes API server.", reason="CLUSTER_UNREACHABLE") from None
        return self.apps.api_client.sanitize_for_serialization(answer)
