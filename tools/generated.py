"""What the generators of stubs and of the API reference share."""

import sys
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent


def compile_protos(*options: str) -> None:
    includes = [f"-I{ROOT / 'protos'}", f"-I{files('grpc_tools') / '_proto'}"]
    if protoc.main(["protoc", *includes, *options, *sorted(map(str, ROOT.glob("protos/tocsin/v1/*.proto")))]):
        sys.exit(1)


def synchronise(folder: Path, pattern: str, wanted: dict[str, bytes]) -> None:
    """Make the folder's files that match the pattern be these or, with --check, fail if they are not."""
    present = {path.name: path.read_bytes() for path in folder.glob(pattern)}
    stale = sorted(name for name in wanted.keys() | present.keys() if wanted.get(name) != present.get(name))
    if "--check" in sys.argv and stale:
        sys.exit(f"Not current in {folder.relative_to(ROOT)}: {', '.join(stale)}. Run `make stubs`.")
    folder.mkdir(exist_ok=True)
    for name in stale:
        if name in wanted:
            (folder / name).write_bytes(wanted[name])
        else:
            (folder / name).unlink()
