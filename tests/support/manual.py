"""The manual's pages, and the blocks of code on them. docs/developing.md gives the conventions."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("examples/*.md"))]

_BLOCK = re.compile(r"^ *```(.*)\n((?s:.*?))^ *```\n(?:\n```text\n((?s:.*?))^```\n)?", re.M)


@dataclass(frozen=True)
class Block:
    language: str
    code: str
    printed: str

    @property
    def is_marked(self):
        return bool(re.match(r"# Not run by the tests: \w", self.code))

    @property
    def is_run(self):
        return self.language in ("sh", "python") and not self.is_marked

    @property
    def stays_running(self):
        return self.code.startswith("# In a terminal of its own")


def blocks_of(page):
    return [Block(*found) for found in _BLOCK.findall(page.read_text("utf-8"))]
