"""HTML as plain text."""

import re

from lxml import etree

_BLOCKS = {
    "address", "article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt", "figcaption",
    "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "ol", "p", "pre",
    "section", "summary", "table", "tr", "ul",
}  # fmt: skip
_HIDDEN = frozenset({"head", "noscript", "script", "style", "svg", "template"})
# Stand-ins for the breaks that tags make, which must outlast the squeezing of the source's own white space.
_PARAGRAPH, _LINE = "\ufdd0", "\ufdd1"
_BREAKS = re.compile(f" ?[{_PARAGRAPH}{_LINE}][ {_PARAGRAPH}{_LINE}]*")


def html_to_text(html: str) -> str:
    """All of the visible text, with an empty line between paragraphs. For whole pages, see `pages.read_page`."""
    if "<" not in html and "&" not in html:
        return html.strip()
    collector = _TextCollector()
    parser = etree.HTMLParser(target=collector, huge_tree=True)
    parser.feed(html)
    text = " ".join(parser.close().split())
    return _BREAKS.sub(lambda found: "\n" if found[0].strip() == _LINE else "\n\n", text).strip()


class _TextCollector:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._hidden = 0

    def start(self, tag: str, _: object) -> None:
        self._hidden += tag in _HIDDEN
        self._pieces.append(_PARAGRAPH if tag in _BLOCKS else _LINE if tag == "br" else "")

    def end(self, tag: str) -> None:
        self._hidden -= tag in _HIDDEN
        self._pieces.append(_PARAGRAPH if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def data(self, text: str) -> None:
        if not self._hidden:
            self._pieces.append(text)

    def close(self) -> str:
        return "".join(self._pieces)
