"""PubMed's XML, read one article at a time into the tags of its .nbib format."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from tocsin.readers.citations import Tags, medline_row
from tocsin.readers.opened import OpenFile
from tocsin.readers.rows import Row, Unreadable

_PATHS = {
    "PMID": "PMID",
    "TI": "Article/ArticleTitle | ArticleTitle",
    "BTI": "Book/BookTitle",
    "TT": "Article/VernacularTitle",
    "JT": "Article/Journal/Title",
    "TA": "Article/Journal/ISOAbbreviation",
    "IS": "Article/Journal/ISSN",
    "VI": "Article/Journal/JournalIssue/Volume",
    "IP": "Article/Journal/JournalIssue/Issue",
    "PG": "Article/Pagination/MedlinePgn",
    "DP": "Article/Journal/JournalIssue/PubDate | Book/PubDate",
    "DEP": "Article/ArticleDate",
    "CN": "*/AuthorList/Author/CollectiveName",
    "AD": "*/AuthorList/Author/AffiliationInfo/Affiliation",
    "LA": "Article/Language",
    "PT": "Article/PublicationTypeList/PublicationType",
    "MH": "MeshHeadingList/MeshHeading/DescriptorName",
    "OT": "KeywordList/Keyword",
    "CI": "Article/Abstract/CopyrightInformation",
}


def read_pubmed_xml(file: OpenFile) -> Iterator[Row]:
    """Read the articles and book chapters. The DTD that the file names is never fetched, nor any entity expanded."""
    paths = {tag: etree.XPath(path) for tag, path in _PATHS.items()}
    articles = etree.iterparse(
        file.stream, tag=("PubmedArticle", "PubmedBookArticle"), resolve_entities=False, load_dtd=False, no_network=True
    )
    try:
        for _, article in articles:
            if len(article):
                yield medline_row(file.name, article.sourceline, _tags(article, paths))
            article.clear()
            while article.getprevious() is not None:
                del article.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"not valid XML: {error.msg}", error.lineno or 0) from None


def _tags(article: Any, paths: dict[str, Any]) -> Tags:
    citation = next(article.iterchildren("MedlineCitation", "BookDocument"), article)
    tags = {tag: [_text(element) for element in path(citation)] for tag, path in paths.items()}
    sections = citation.xpath("Article/Abstract/AbstractText | Abstract/AbstractText")
    labelled = (f"{part.get('Label')}: {_text(part)}" if part.get("Label") else _text(part) for part in sections)
    tags["AB"] = [" ".join(labelled)]
    tags["FAU"] = [
        ", ".join(filter(None, (author.findtext("LastName"), author.findtext("ForeName"))))
        for author in citation.xpath("Article/AuthorList/Author | AuthorList/Author")
    ]
    dois = article.xpath("*/ArticleIdList/ArticleId[@IdType='doi'] | */Article/ELocationID[@EIdType='doi']")
    tags["AID"] = [f"{_text(doi)} [doi]" for doi in dois[:1]]
    return {tag: kept for tag, values in tags.items() if (kept := list(filter(None, values)))}


def _text(element: Any) -> str:
    """Markup such as <sub> joins its letters to the word, while the parts of a date stand apart."""
    return " ".join((" " if element.tag.endswith("Date") else "").join(element.itertext()).split())
