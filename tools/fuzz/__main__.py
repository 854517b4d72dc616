"""Fuzz Tocsin's own parsers and rules with atheris: `python -m tools.fuzz [--seconds N] [TARGET...]`.

A target is a module of `tools.fuzz.targets`, with `SEEDS` to start from and `run(data)`, which may raise only
Tocsin's own errors. The corpus grows from run to run under `.tools/fuzz/`, beside each input that failed or hung.
"""

import argparse
import importlib
import os
import pkgutil
import re
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from tools.fuzz import targets

TARGETS = [module.name for module in pkgutil.iter_modules(targets.__path__)]
_FOLDER = Path(".tools/fuzz")
_PACKAGES = ["tocsin", "tocsin_common", "tocsin_icd9", "tocsin_ingest", "tocsin_ner", "tocsin_signals"]
_HANG_SECONDS = 60


def fuzz(name: str, seconds: float) -> None:
    """Run one target for so many CPU seconds and end the process. It goes on after a failure, to find the others."""
    import atheris

    with atheris.instrument_imports(include=_PACKAGES):
        from tocsin_common.errors import TocsinError

        target = importlib.import_module(f"{targets.__name__}.{name}")
        for seed in target.SEEDS:  # so that what is imported on first use is instrumented too
            with suppress(TocsinError):
                target.run(seed)
    end, runs, failures = time.process_time() + seconds, 0, set()

    def attempt(data: bytes) -> None:
        nonlocal runs
        runs += 1
        try:
            with suppress(TocsinError):
                target.run(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (failure := f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}") not in failures:
                failures.add(failure)
                (saved := _FOLDER / f"{name}-{failure}").write_bytes(data)
                print(f"{saved}:\n{traceback.format_exc(-4)}")
        if time.process_time() > end:
            print(f"{name}: {runs:,} inputs, {len(failures)} failures", flush=True)
            os._exit(bool(failures))

    options = ["-max_len=4096", "-len_control=0", "-verbosity=0", f"-timeout={_HANG_SECONDS}"]
    atheris.Setup([name, *options, f"-artifact_prefix={_FOLDER / name}-", *_lay_out(name, target.SEEDS)], attempt)
    atheris.Fuzz()


def _lay_out(name: str, seeds: list[bytes]) -> list[str]:
    """Write the seeds, and a dictionary of their words and tags, and return the arguments that name them."""
    (corpus := _FOLDER / name).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    pieces = {piece for seed in seeds for piece in re.findall(rb"<[^<>]{1,40}>|[^\s<>]{1,20}\s?", seed)}
    escaped = ("".join(f"\\x{byte:02x}" for byte in piece) for piece in sorted(pieces))
    (dictionary := _FOLDER / f"{name}.dict").write_text("".join(f'"{piece}"\n' for piece in escaped))
    return [f"-dict={dictionary}", str(corpus)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"default: {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=60, help="CPU seconds for each target (default: 60)")
    given = parser.parse_args()
    if unknown := set(given.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")
    if len(given.targets) == 1:
        fuzz(given.targets[0], given.seconds)
    command = [sys.executable, "-m", "tools.fuzz", f"--seconds={given.seconds}"]
    sys.exit(any([subprocess.call([*command, name]) for name in given.targets or TARGETS]))  # noqa: C419 - run all


if __name__ == "__main__":
    main()
