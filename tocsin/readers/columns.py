"""The usual names of the columns that hold each part of a document, best first."""

from collections.abc import Iterable, Mapping

from tocsin.readers.rows import name_key


def _keys(names: str) -> tuple[str, ...]:
    return tuple(name_key(name) for name in names.split(","))


USUAL_NAMES = {
    "id": _keys(
        "ut, id, document id, doc id, article id, record id, report id, post id, tweet id, note id, item id, guid,"
        "uuid, uid, identifier, key, pmid, pubmed id, ut (unique wos id), eid, pui, accession number"
    ),
    "title": _keys("title, headline, article title, document title, primary title, heading, titre, titel, título, ti"),
    "text": _keys(
        "text, full text, body, content, contents, content text, article text, body text, article, abstract,"
        "abstract note, selftext, tweet, post, message, description, summary, sentence, narrative, note text, note,"
        "report, snippet, texte, texto, ab, details, excerpt"
    ),
    "published": _keys(
        "published, published at, published on, published date, publish date, date published, publication date,"
        "date of publication, pub date, date, date time, report date, date reported, posted, posted at, date posted,"
        "post date, created at, created, created utc, timestamp, fecha, datum, date of report, reporting date,"
        "reported on, article date, date of article, date received"
    ),
    "url": _keys("url, link, permalink, href, article url, source url, web url, uri"),
    "source": _keys("source, source name, outlet, feed"),
    "source_kind": _keys("source kind"),
    "place": _keys("place, location, user location, country"),
}
USUAL_KEYS = frozenset(key for keys in USUAL_NAMES.values() for key in keys)


def find_columns(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Say which of these columns holds each part of a document. `chosen` has the user's own choices."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    taken = {name_key(name) for name in chosen.values()}
    found = {}
    for part, usual in USUAL_NAMES.items():
        keys = [name_key(chosen[part])] if part in chosen else [key for key in usual if key not in taken]
        if column := next((by_key[key] for key in keys if key in by_key), None):
            found[part] = column
    return found
