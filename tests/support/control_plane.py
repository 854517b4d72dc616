"""A real Kubernetes API server on loopback. It has no node, so no pod runs."""

import json
import os
import secrets
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import trustme

from tests.support.ports import free_port
from tests.support.waiting import eventually

PROGRAMS = ("etcd", "kube-apiserver", "kubectl")


class ControlPlane:
    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.environment = os.environ | {
            "KUBECONFIG": str(folder / "kubeconfig"),
            "KUBECACHEDIR": str(folder / "cache"),
        }

    def run(self, *command, input=None):
        return subprocess.run(
            list(map(str, command)), env=self.environment, input=input, capture_output=True, text=True
        )

    def kubectl(self, *arguments, input=None):
        done = self.run("kubectl", "-n", "tocsin", *arguments, input=input)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def items(self, kinds):
        return json.loads(self.kubectl("get", kinds, "-o", "json"))["items"]

    def account(self, name):
        """The variables with which a process is a pod of this service account."""
        folder = self.folder / "accounts" / name
        if not folder.exists():
            folder.mkdir(parents=True)
            (folder / "token").write_text(self.kubectl("create", "token", name).strip())
            (folder / "ca.crt").write_bytes((self.folder / "certs" / "apiserver.crt").read_bytes())
            (folder / "namespace").write_text("tocsin")
        return {
            "KUBERNETES_SERVICE_HOST": "127.0.0.1",
            "KUBERNETES_SERVICE_PORT": str(self.port),
            "TOCSIN_SERVICE_ACCOUNT_FOLDER": str(folder),
        }


@contextmanager
def run_control_plane(folder):
    plane, token, etcd = ControlPlane(folder), secrets.token_hex(16), f"http://127.0.0.1:{free_port()}"
    trustme.CA(key_type=trustme.KeyType.RSA).private_key_pem.write_to_path(folder / "accounts.key")
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    commands = {
        "etcd": {
            "data-dir": folder / "etcd",
            "listen-client-urls": etcd,
            "advertise-client-urls": etcd,
            "listen-peer-urls": f"http://127.0.0.1:{free_port()}",
            "unsafe-no-fsync": "true",
        },
        "kube-apiserver": {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": plane.port,
            "endpoint-reconciler-type": "none",
            "cert-dir": folder / "certs",
            "token-auth-file": folder / "tokens.csv",
            "authorization-mode": "RBAC",
            "service-cluster-ip-range": "10.96.0.0/24",
            "service-account-issuer": f"https://127.0.0.1:{plane.port}",
            "service-account-key-file": folder / "accounts.key",
            "service-account-signing-key-file": folder / "accounts.key",
        },
    }
    cluster = {"server": f"https://127.0.0.1:{plane.port}", "certificate-authority": "certs/apiserver.crt"}
    config = {
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").write_text(json.dumps(config))
    with ExitStack() as running:
        for program, options in commands.items():
            log = running.enter_context((folder / f"{program}.log").open("wb"))
            arguments = [f"--{name}={value}" for name, value in options.items()]
            running.callback(
                running.enter_context(subprocess.Popen([program, *arguments], stdout=log, stderr=log)).kill
            )
        eventually(lambda: plane.run("kubectl", "get", "--raw", "/readyz").returncode == 0, 180)
        yield plane
