"""Generate `tocsin/v1` from `protos/`. With --check, fail if the committed stubs are not current."""

import tempfile
from pathlib import Path

from generated import ROOT, compile_protos, synchronise


def generate() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        compile_protos(*(f"--{kind}_out={scratch}" for kind in ("python", "pyi", "grpc_python")))
        made = {path.name: path.read_bytes() for path in Path(scratch).glob("tocsin/v1/*")}
    # A file of messages alone still gets a gRPC module, with nothing in it.
    return {name: code for name, code in made.items() if not name.endswith("_grpc.py") or b"class " in code}


if __name__ == "__main__":
    synchronise(ROOT / "tocsin" / "v1", "*_pb2*", generate())
