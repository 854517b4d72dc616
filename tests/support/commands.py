"""Running the real `tocsin` command."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "tocsin"]


class Command:
    """`tocsin` on one data folder. With a stack running on that folder it is a client of its gateway."""

    def __init__(self, data, **variables):
        self.data = data
        self.environment = os.environ | {"TOCSIN_DATA": str(data)} | variables

    def __call__(self, *arguments, status=0, input=None):
        """The finished process, which must have ended with `status` and printed no traceback."""
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)], env=self.environment, input=input, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        """What the command prints with --json."""
        return [json.loads(line) for line in self(*arguments, "--json", **options).stdout.split("\n") if line]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
