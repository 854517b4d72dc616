"""Every example of the manual runs as a reader would type it, in a copy of examples/, against a real installation."""

import csv
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from tests.support.manual import PAGES, ROOT, blocks_of
from tests.support.parsing import skip_without_parser
from tests.support.ports import free_port
from tests.support.web import WebServer, rss
from tocsin.stack import run_stack

EXAMPLES = ROOT / "examples"
NODE_PACKAGES = EXAMPLES / "node" / "node_modules"
FOUND_NOTHING = re.compile(r'Traceback|"error"|No (signal|document) matches|No activities found')


def code_of(page):
    return "".join(block.code for block in blocks_of(page) if block.is_run)


# The first key locks the installation for all callers, so the pages that make one go last.
WITH_EXAMPLES = sorted(filter(code_of, PAGES), key=lambda page: "keys create" in code_of(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_is_run_or_says_why_not(page):
    for block in blocks_of(page):
        is_picture = block.language == "text" and not re.search(r"^(\$|tocsin|make) ", block.code, re.M)
        assert block.is_run or block.is_marked or is_picture, block.code
    assert len(re.findall(r"^ *(```|~~~)", page.read_text("utf-8"), re.M)) == 2 * sum(
        1 + bool(block.printed) for block in blocks_of(page)
    )


def test_every_sample_file_says_that_it_is_invented_and_is_used():
    code = "".join(map(code_of, PAGES))
    for file in EXAMPLES.glob("*.*"):
        assert "invented" in file.read_text("utf-8").lower(), file
        assert file.name in code or file in PAGES, file


def tag_feed(tag):
    """The invented abstracts that have a tag, each long enough to pass for a whole page."""
    _, _, *rows = csv.reader((EXAMPLES / "abstracts.csv").read_text("utf-8").splitlines())
    items = (
        f"<item><link>/{number}</link><title>{title}</title>"
        f"<content:encoded>{escape(f'{text} ' * 20)}</content:encoded>"
        + "".join(f"<category>{one}</category>" for one in tags.split(";"))
        + "</item>"
        for number, title, text, _, tags in rows
        if tag in tags
    )
    content = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return f'<rss version="2.0" {content}><channel><title>Invented</title>{"".join(items)}</channel></rss>'


@pytest.fixture(scope="module")
def site():
    """What the manual calls health.example."""
    item = {"guid": "1", "title": "Dengue sickens 40 in Peru", "pubDate": "Mon, 04 Mar 2024 08:00:00 GMT"}
    feeds = {f"/tags/{tag}.rss": tag_feed(tag) for tag in ("water", "children", "economics")}
    with WebServer({"/news.rss": rss(item), **feeds}) as server:
        yield server


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    environment = {"TOCSIN_LOG_LEVEL": "warning", "TOCSIN_INTERNAL_HOSTS": "127.0.0.1", "no_proxy": "127.0.0.1"}
    with run_stack(tmp_path_factory.mktemp("manual"), environment=environment) as stack:
        yield stack


class Terminal:
    """Runs a page's blocks in turn. A variable that one exports holds for the next."""

    def __init__(self, folder, data):
        self.folder = folder
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.variables = os.environ | {"TOCSIN_DATA": str(data), "PATH": path, "no_proxy": "127.0.0.1,localhost"}

    def run(self, language, code):
        """What the code prints. An interactive command is told to quit."""
        saved = self.folder.parent / "variables"
        script = f"set -eo pipefail\n{code}\nenv -0 > '{saved}'"
        done = subprocess.run(
            [sys.executable, "-c", code] if language == "python" else ["bash", "-c", script],
            **self._streams(),
            input="q\n",
            timeout=900,
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}"
        if language == "sh":
            self.variables = dict(line.split("=", 1) for line in saved.read_text("utf-8").split("\0") if line)
        return done.stdout

    def start(self, code, cleanup):
        """Leave the code's last command running, once it says that it is ready."""
        *first, last = code.splitlines()
        script = "\n".join([*first, f"exec {last}"])
        process = cleanup.enter_context(subprocess.Popen(["bash", "-ec", script], **self._streams()))
        cleanup.callback(process.communicate)
        cleanup.callback(process.terminate)
        assert any("Tocsin is ready" in line for line in process.stdout), code

    def _streams(self):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return {"cwd": self.folder, "env": self.variables, **output}


def skip_without_what_it_needs(code):
    for program in ("bash", "curl", "grpcurl", "node", "openssl"):
        if (program == "bash" or re.search(rf"(^|\s){program} ", code)) and not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    if "tour.mjs" in code and not NODE_PACKAGES.exists():
        pytest.skip("run `npm install --prefix examples/node`")
    if "activities" in code or "xlabel" in code:
        skip_without_parser()


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, installation, site, tmp_path):
    skip_without_what_it_needs(code_of(page))
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules"))
    (folder / "node" / "node_modules").symlink_to(NODE_PACKAGES)
    (tmp_path / "protos").symlink_to(ROOT / "protos")
    here = {
        "127.0.0.1:8642": installation.console,
        "127.0.0.1:8643": installation.gateway,
        "https://health.example": site.url(""),
        **{port: str(free_port()) for port in ("9090", "9642", "9643")},
    }
    terminal = Terminal(folder, installation.data)
    with ExitStack() as cleanup:
        for block in (block for block in blocks_of(page) if block.is_run):
            code = re.sub("|".join(map(re.escape, here)), lambda found: here[found[0]], block.code)
            assert not re.search(r"://(?!127\.0\.0\.1:)", code), "An example that is run must stay on this machine."
            if block.stays_running:
                terminal.start(code, cleanup)
                continue
            printed = terminal.run(block.language, code)
            assert not FOUND_NOTHING.search(printed), f"{code}\n{printed}"
            for line in block.printed.splitlines():
                assert " ".join(line.split()) in " ".join(printed.split()), f"{line}\n{printed}"
