"""The manual's examples run, its links lead somewhere, and it names every setting."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tocsin.cli.main import root
from tocsin.stack import run_stack

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Pages whose examples need no file of the reader's own.
SELF_CONTAINED = ["README.md", "docs/api.md", "docs/console.md", "docs/access.md"]


def test_the_examples_run(tmp_path):
    if not all(map(shutil.which, ("bash", "grpcurl", "curl"))):
        pytest.skip("needs bash, grpcurl and curl")
    with run_stack(tmp_path / "data", environment={"TOCSIN_LOG_LEVEL": "warning"}) as stack:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"TOCSIN_DATA": str(stack.data), "PATH": path, "no_proxy": "127.0.0.1"}
        for page in SELF_CONTAINED:
            for language, code in re.findall(
                r"^```(sh|python)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S
            ):
                code = code.replace("127.0.0.1:8643", stack.gateway).replace("127.0.0.1:8642", stack.console)
                command = [sys.executable, "-c", code] if language == "python" else ["bash", "-ec", code]
                done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
                assert done.returncode == 0 and done.stdout and '"error"' not in done.stdout, (page, code, done.stderr)
                if "signals" in code.lower() and "cholera" in code:
                    assert "Zambia" in done.stdout, (page, code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_and_options_exist(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for line in re.findall(r"(?:^|`|\$ )tocsin ([a-z][^`\n|#]*)", text.replace("\\\n", " "), re.M):
        command, words = root(), line.split()
        while hasattr(command, "get_command") and words and (below := command.get_command(None, words[0])):
            command, words = below, words[1:]
        assert command.name != "tocsin", line
        known = {name for one in command.params for name in (*one.opts, *one.secondary_opts)} | {"--help"}
        assert {word for word in words if re.fullmatch(r"--[\w-]+", word)} <= known, line


def test_every_setting_is_on_the_settings_page():
    described = (ROOT / "docs" / "settings.md").read_text("utf-8")
    for path in (path for folder in ("tocsin", "gateway", "services") for path in (ROOT / folder).rglob("*.py")):
        for body in re.findall(
            r"^class \w*Settings\(msgspec.Struct.*?\n(.*?)(?=^\S|\Z)", path.read_text("utf-8"), re.M | re.S
        ):
            for name in re.findall(r"^    (\w+):", body, re.M):
                assert f"`TOCSIN_{name.upper()}`" in described, path
