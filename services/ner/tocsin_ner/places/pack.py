"""The words of one language that bear on places, read from its pack."""

import re
import tomllib
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from tocsin_ner.places import world
from tocsin_ner.places.model import COUNTRY, REGION, Place
from tocsin_ner.places.spelling import key_of
from tocsin_ner.tables import rows_of

# The bits that describe a word. They are plain integers, since they are tested for every name in every text.
# How it is written. An acronym has two capitals in a row, as in "WHO" and "ICUs".
LOWER, CAPITAL, UPPER, ACRONYM = 1, 2, 4, 8
CAPITALISED = CAPITAL | UPPER
# How the language uses it.
COMMON, GIVEN, SURNAME = 16, 32, 64
# The lists of cues.toml.
LOCATIVE, WEAK_LOCATIVE, COMPASS, LOCAL_NOUN, CONJUNCTION, OF, ARTICLE, MINOR = (1 << bit for bit in range(7, 15))
TITLE, SPEECH, COMPANY, INSTITUTION, STREET, PARTICLE, NEVER, POSSESSIVE = (1 << bit for bit in range(15, 23))
DIVISION, PLURAL, BETWEEN, IN_NAME, PREFIX, BEFORE, VAGUE = (1 << bit for bit in range(23, 30))

_USES = {"c": COMMON, "g": GIVEN, "s": SURNAME}


def listed_key(name: str) -> str:
    """The key of a name in the pack. That of an abbreviation is in capitals, so that "us" is not "US"."""
    key = key_of(name)
    return key.upper() if name.isupper() and " " not in key else key


class PlaceWords:
    """A pack's folder `places`. Each part is read when first needed."""

    def __init__(self, pack_dir: Path) -> None:
        self._folder = pack_dir / "places"
        self.country_names: dict[str, list[str]] = {}
        self.country_demonyms: dict[str, list[str]] = {}
        self.countries: dict[str, Place] = {}
        for code, names, demonyms in rows_of(self._folder / "countries.tsv"):
            self.country_names[code], self.country_demonyms[code] = _split(names), _split(demonyms)
            name, facts = self.country_names[code][0], world.countries()[code]
            position = facts.latitude, facts.longitude
            self.countries[code] = Place(
                code, name, COUNTRY, code, name, "", "", *position, facts.population, facts.who_region
            )

    @cached_property
    def areas(self) -> list[tuple[Place, list[str], list[str]]]:
        """The places that only the pack knows, each with its names and demonyms."""
        areas = []
        for kind, code, north, east, joined, demonyms in rows_of(self._folder / "areas.tsv"):
            names = _split(joined)
            id_ = "area:" + key_of(names[0]).replace(" ", "-")
            place = Place(id_, names[0], kind, latitude=float(north), longitude=float(east))
            if country := self.countries.get(code):
                place = place._replace(country=code, country_name=country.name, who_region=country.who_region)
            if kind == REGION:
                place = place._replace(region=place.name, region_id=id_)
            areas.append((place, names, _split(demonyms)))
        return areas

    @cached_property
    def aliases(self) -> list[tuple[str, list[str], list[str], list[str]]]:
        """Ids of the gazetteer, each with names, demonyms and short forms."""
        rows = rows_of(self._folder / "aliases.tsv")
        return [(id_, _split(names), _split(demonyms), _split(short)) for id_, names, demonyms, short in rows]

    @cached_property
    def uses(self) -> dict[str, tuple[int, float]]:
        """For each word that the language often uses: its cues, and the natural log of its frequency."""
        uses: dict[str, tuple[int, float]] = {}
        for letters, log, words in rows_of(self._folder / "words.tsv.gz"):
            uses.update(dict.fromkeys(words.split(), (sum(_USES[letter] for letter in letters), float(log))))
        return uses

    @cached_property
    def lists(self) -> dict:
        return tomllib.loads((self._folder / "cues.toml").read_text(encoding="utf-8"))

    @cached_property
    def cues(self) -> dict[str, int]:
        cues: dict[str, int] = defaultdict(int)
        for name, words in self.lists["cues"].items():
            for word in words:
                cues[key_of(word)] |= globals()[name.upper()]  # The list `locative` has the bit LOCATIVE.
        for table, bits in (("divisions", DIVISION), ("plural_divisions", DIVISION | PLURAL)):
            for words in self.lists[table].values():
                for word in words:
                    cues[word] |= bits
        return dict(cues)

    @cached_property
    def signs(self) -> dict[str, tuple[str, re.Pattern[str]]]:
        """For a name that has a famous namesake: the namesake's country, and the words that point to it."""
        return {
            key_of(name): (table["country"], re.compile(rf"\b(?:{'|'.join(map(re.escape, table['phrases']))})\b", re.I))
            for name, table in self.lists.get("signs", {}).items()
        }

    @cached_property
    def division_kinds(self) -> dict[str, str]:
        tables = self.lists["divisions"], self.lists["plural_divisions"]
        return {word: kind for table in tables for kind, words in table.items() for word in words}


def _split(field: str) -> list[str]:
    return field.split("|") if field else []
