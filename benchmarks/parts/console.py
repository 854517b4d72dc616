"""How soon the console's pages appear, in a real browser. The search benchmarks call it on their large index."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.figures import report, skip
from tests.console.conftest import QUIET

# Each is timed from the change of address until its content is drawn.
_SHOW = """async ([address, selector]) => {
    const started = performance.now();
    location.hash = address;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("main[aria-busy]") || !document.querySelector(selector));
    return performance.now() - started;
}"""
_PAGES = {
    "all signals": ("#/search?scope=all", "a.result"),
    "a query": ("#/search?q=bird+flu", "a.result"),
    "a facet": ("#/search?f.host=animal", "a.result"),
    "the report": ("#/report", ".paper h2"),
}


def measure(console: str, rounds: int = 7) -> None:
    if not (path := shutil.which("chromium")):
        skip("the console. Chromium is not installed.")
        return
    medians = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path, args=QUIET).new_page()
        page.goto(f"{console}/#/health")
        for title, shown in _PAGES.items():
            taken = []
            for _ in range(rounds):
                page.evaluate(_SHOW, ["#/models", "table"])
                taken.append(page.evaluate(_SHOW, list(shown)))
            medians[title] = statistics.median(taken)
    slowest = max(medians, key=medians.__getitem__)
    report(f"the console draws its slowest page ({slowest})", medians[slowest], "ms", at_most=300)
