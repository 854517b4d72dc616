"""The text of PDF files."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterator

import pypdf

from tocsin.readers.formats import plain_name
from tocsin.readers.opened import OpenFile
from tocsin.readers.rows import Row, Unreadable

MAX_PAGES = 2000

# Typesetters join letters such as "fl", and "influenza" would not be found.
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_BROKEN_WORD = re.compile(r"\b([^\W\d]++)([-\xad])[^\S\n]*+\n([^\W\d]++)")


def read_pdf(file: OpenFile) -> Iterator[Row]:
    """Read the whole file as one document. It has no date: the day on which a PDF was made may be years later."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    content = io.BytesIO(file.whole())
    try:
        pdf = pypdf.PdfReader(content)
        if (count := len(pdf.pages)) > MAX_PAGES:
            raise ValueError(f"it has {count:,} pages, and the limit is {MAX_PAGES:,}")
        pages = [page.extract_text().translate(_LIGATURES) for page in pdf.pages]
        title = " ".join(str(pdf.metadata.title or "").split()) if pdf.metadata else ""
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise Unreadable("the PDF is encrypted. Print it to a new PDF") from None
    except Exception as error:  # pypdf lets out whatever a damaged file leads to
        raise Unreadable(f"the PDF cannot be read: {error}") from None
    text = "\n\n".join(filter(None, map(_unwrapped, _with_whole_words(pages)))).encode(errors="replace").decode()
    if not text:
        raise Unreadable("the PDF holds no text. If it is a scan, run OCR on it first")
    # The stated title is often a file's name or a template's, so it counts only if the first page shows it.
    shown = title in " ".join(pages[0].split())
    yield Row(file.name, 0, {"id": plain_name(file.name), "title": title if shown else "", "text": text})


def _with_whole_words(pages: list[str]) -> Iterator[str]:
    """Mend a word that the margin broke, if its hyphen is a soft one or the file has the word whole elsewhere."""
    words = {word for page in pages for word in re.findall(r"\w+", page.casefold())}

    def mended(match: re.Match[str]) -> str:
        word = match[1] + match[3]
        return word if match[2] != "-" or word.casefold() in words else match[0]

    return (_BROKEN_WORD.sub(mended, page) for page in pages)


def _unwrapped(page: str) -> str:
    """Join the lines of each paragraph, so that a sentence is not cut where the margin was."""
    lines = [" ".join(line.split()) for line in page.splitlines()]
    full = 0.75 * max(map(len, lines), default=0)
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        runs_on = following and (len(line) >= full or following[0].islower())
        pieces.append(line + ("\n\n" if not runs_on else "" if re.search(r"\w-$", line) else " "))
    return re.sub(r"\n{3,}", "\n\n", "".join(pieces)).strip()
