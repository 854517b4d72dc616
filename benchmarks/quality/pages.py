"""Main-text extraction on real pages."""

import re
import statistics
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.catalogue import benchmark
from benchmarks.data import rows
from benchmarks.figures import report
from tocsin_common.web.markup import html_to_text
from tocsin_common.web.pages import read_page, trafilatura


@benchmark
def page_text() -> None:
    """Precision and recall of words, as bags, against the cleaned text, averaged over the pages."""
    pages = rows("feeds/pages")
    methods: dict[str, Callable[[str], str]] = {
        "Tocsin": lambda html: f"{(page := read_page(html)).title} {page.text}",
        "trafilatura alone": lambda html: trafilatura.extract(html, include_comments=False) or "",
        "all visible text": html_to_text,
    }
    for name, extract in methods.items():
        extract(pages[0]["html"])
        started = time.process_time()
        texts = [extract(page["html"]) for page in pages]
        taken = time.process_time() - started
        scores = [overlap(text, page["text"]) for text, page in zip(texts, pages, strict=True)]
        for measure, values in zip(("precision", "recall", "F1"), zip(*scores, strict=True), strict=True):
            floor = 90 if (name, measure) == ("Tocsin", "F1") else None
            report(f"main text, {name}: {measure}", 100 * statistics.mean(values), "%", at_least=floor)
        report(f"main text, {name}: time", 1000 * taken / len(pages), "CPU ms a page")


def overlap(found: str, wanted: str) -> tuple[float, float, float]:
    ours, gold = (Counter(re.findall(r"\w+", text.lower())) for text in (found, wanted))
    shared = (ours & gold).total()
    return shared / max(1, ours.total()), shared / gold.total(), 2 * shared / (ours.total() + gold.total())
