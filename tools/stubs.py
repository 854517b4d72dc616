"""Generate `tocsin/v1` from `protos/`. With --check, fail if the committed stubs are not current."""

import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent
STUBS = ROOT / "tocsin" / "v1"


def generate() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        includes = [f"-I{ROOT / 'protos'}", f"-I{files('grpc_tools') / '_proto'}"]
        outputs = [f"--{kind}_out={scratch}" for kind in ("python", "pyi", "grpc_python")]
        sources = sorted(map(str, ROOT.glob("protos/tocsin/v1/*.proto")))
        if protoc.main(["protoc", *includes, *outputs, *sources]):
            sys.exit(1)
        made = {path.name: path.read_bytes() for path in Path(scratch).glob("tocsin/v1/*")}
    # A file of messages alone still gets a gRPC module, with nothing in it.
    return {name: code for name, code in made.items() if not name.endswith("_grpc.py") or b"class " in code}


def main() -> None:
    wanted = generate()
    present = {path.name: path.read_bytes() for path in STUBS.glob("*_pb2*")}
    stale = sorted(name for name in wanted.keys() | present.keys() if wanted.get(name) != present.get(name))
    if "--check" in sys.argv and stale:
        sys.exit(f"Not current: {', '.join(stale)}. Run `make stubs`.")
    for name in stale:
        if name in wanted:
            (STUBS / name).write_bytes(wanted[name])
        else:
            (STUBS / name).unlink()


if __name__ == "__main__":
    main()
