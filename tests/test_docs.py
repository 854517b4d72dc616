"""The manual's links lead somewhere, its commands exist, and it names every setting."""

import re

import pytest

from tests.support.manual import PAGES, ROOT
from tocsin.cli.main import root


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_and_options_exist(page):
    text = page.read_text("utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"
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


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
