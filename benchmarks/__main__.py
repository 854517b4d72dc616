"""Run every benchmark, or those named, each in a process of its own."""

import subprocess
import sys
from pathlib import Path


def main() -> None:
    scripts = sorted(Path(__file__).parent.glob("[!_]*.py"))
    names = sys.argv[1:] or [path.stem for path in scripts if 'if __name__ == "__main__"' in path.read_text("utf-8")]
    short = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            short.append(name)
    sys.exit(f"\nShort of a target, or failed: {', '.join(short)}" if short else 0)


if __name__ == "__main__":
    main()
