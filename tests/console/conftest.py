"""A real browser on a real installation that holds the demo's documents."""

import os
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tocsin import Client
from tocsin.demo import sample_documents
from tocsin.stack import run_stack

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def installation(browser, tmp_path_factory):
    environment = {"TOCSIN_LOG_LEVEL": "warning", "TOCSIN_INTERNAL_HOSTS": "127.0.0.1"}
    environment["TOCSIN_EMERGING_SECONDS"] = "0"  # what the first look found would depend on how far the ingest was
    with run_stack(tmp_path_factory.mktemp("console"), environment=environment) as stack:
        with Client(stack.gateway) as client:
            client.ingest(sample_documents(datetime.now().astimezone().date()))
        yield stack


@pytest.fixture
def visit(browser, installation):
    """Opens an address of the console as an analyst. A script error or a request to another site fails the test."""
    contexts, faults = [], []

    def open_page(address="", *, user="analyst", width=1400, console=installation.console):
        context = browser.new_context(viewport={"width": width, "height": 900})
        contexts.append(context)
        context.add_init_script(f"localStorage.setItem('user', {user!r})")
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(console) or faults.append(request.url),
        )
        page.goto(f"{console}/#/{address}")
        expect(page.locator("h1")).to_be_attached()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def accessibility_faults():
    """The serious and critical findings of axe-core on a page."""
    if not os.environ.get("AXE_CORE"):
        pytest.skip("AXE_CORE does not name axe.min.js, from `npm install axe-core`")
    source = Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8")

    def check(page):
        expect(page.locator("[aria-busy]")).to_have_count(0)
        page.evaluate(f"() => {{ {source} }}")
        violations = page.evaluate("() => axe.run({resultTypes: ['violations']})")["violations"]
        serious = [one for one in violations if one["impact"] in ("serious", "critical")]
        return [(one["id"], node["html"], node["failureSummary"]) for one in serious for node in one["nodes"][:3]]

    return check
