"""The sources to begin with: official feeds and, for early warning, Mastodon tags and GDELT's news search."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote, urlencode

from tocsin_common.errors import InvalidArgument
from tocsin_ingest.sources.model import Config

MASTODON_SERVER = "mastodon.social"
_GDELT = "https://api.gdeltproject.org/api/v2/doc/doc"
_QUERY_CHARACTERS = 150  # of the alternatives; GDELT refuses long queries
_HOUR = 3600


class Country(NamedTuple):
    code: str
    name: str


def starter_set(concerns: Mapping[str, str], country: Country | None = None, mastodon_server: str = "") -> list[Config]:
    """`concerns` gives the concern of each disease in the vocabulary, by its id, which is also its short name."""
    server = mastodon_server.removeprefix("https://").rstrip("/") or MASTODON_SERVER
    if not re.fullmatch(r"[\w.-]+(:\d+)?", server):
        raise InvalidArgument(f"{server[:80]!r} is not a host, such as {MASTODON_SERVER}.", field="mastodon_server")
    listed = tomllib.loads(files(__package__).joinpath("starter.toml").read_text(encoding="utf-8"))
    tags = [condition.replace("-", "") for condition in listed["tagged"] if condition in concerns]
    watched = [name for name, concern in concerns.items() if concern == "high" or name in listed["epidemic_prone"]]
    return [
        *(Config(**feed, kind="official", interval_seconds=_HOUR) for feed in listed["official"]),
        *(
            Config(title=f"Mastodon #{tag}", url=f"https://{server}/tags/{tag}.rss", kind="posts")
            for tag in tags + listed["other_tags"]
        ),
        *(_search(terms, country) for terms in _grouped(_terms(watched + listed["other_searches"]))),
    ]


def _terms(conditions: Iterable[str]) -> list[str]:
    """Their names, without those that a shorter one covers, as "swine fever" does "african swine fever"."""
    names = sorted(re.sub(r"-(infection|infestation)$", "", name).replace("-", " ") for name in conditions)
    return [name for name in names if not any(name.endswith(f" {other}") for other in names)]


def _grouped(terms: list[str]) -> Iterator[list[str]]:
    group: list[str] = []
    for term in terms:
        if group and len(" OR ".join([*group, term])) + 2 * len(group) > _QUERY_CHARACTERS:
            yield group
            group = []
        group.append(term)
    yield group


def _search(terms: list[str], country: Country | None) -> Config:
    either = " OR ".join(map(_phrase, terms))
    query = f"({either})" if len(terms) > 1 else either  # GDELT allows brackets only round alternatives
    query += " (outbreak OR cases)" + (f" {_phrase(country.name)}" if country else "") + " sourcelang:english"
    options = {"query": query, "mode": "artlist", "format": "rss", "sort": "datedesc", "maxrecords": 250}
    return Config(
        name="-".join(["gdelt", *([country.code.lower()] if country else []), *terms[0].split()[:2]]),
        title=f"GDELT{f' ({country.name})' if country else ''}: {', '.join(terms)}",
        url=f"{_GDELT}?{urlencode(options | {'timespan': '3d'}, quote_via=quote)}",
        kind="news",
        interval_seconds=_HOUR,
    )


def _phrase(words: str) -> str:
    return words if words.isalnum() else f'"{words}"'
