"""Checks users' terms, and turns them into the annotator's values."""

import re
from collections.abc import Container, Iterable

from msgspec.structs import replace

from tocsin.v1.terms_pb2 import Term
from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_common.phrases import key, keys
from tocsin_common.text import STOP_WORDS
from tocsin_ner.names import Names
from tocsin_ner.pack import Name
from tocsin_ner.places import OwnPlace
from tocsin_ner.vocabulary import CONCERNS, HOSTS, KINDS, Condition, Vocabulary

CONDITION, PLACE, GAZETTEER = "condition:", "place:", "gazetteer:"
MAX_NAME_LENGTH = 200
MAX_SYNONYMS = 200

_MAX_ABBREVIATION_LENGTH = 4
_MAX_WORDS = 20


def checked(given: Term, names: Names, earlier: Container[str]) -> Term:
    """A term in its stored form, with its id. `earlier` holds the ids of those being added with it."""
    term = Term(name=" ".join(given.name.split()))
    term.synonyms.extend(dict.fromkeys(" ".join(name.split()) for name in given.synonyms if name.strip()))
    if hidden := [name for name in (term.name, *term.synonyms) if not name.isprintable()]:
        raise _invalid("name", f"The name {hidden[0][:MAX_NAME_LENGTH]!r} holds an invisible character.")
    if given.HasField("condition"):
        term.condition.CopyFrom(given.condition)
        _check_condition(term, names, earlier)
    elif given.HasField("place"):
        term.place.CopyFrom(given.place)
        if country := names.country(term.place.country.strip()):
            term.place.country = country.country
        term.place.kind = term.place.kind.strip().lower()
        own_place(term).check()
        term.id = PLACE + _slug(f"{term.place.country} {term.place.region} {term.name}")
    else:
        raise _invalid("term", "A term must be a condition or a place.")
    return term


def merge(stored: Term, added: Term) -> None:
    """Give a stored term the synonyms of one that is added, and the facts that this sets."""
    synonyms = list(dict.fromkeys([*stored.synonyms, *added.synonyms]))
    if len(synonyms) > MAX_SYNONYMS:
        raise _invalid("synonyms", f"{added.name} would have {len(synonyms)} synonyms; the limit is {MAX_SYNONYMS}.")
    if added.condition.hosts:
        del stored.condition.hosts[:]
    stored.MergeFrom(added)
    stored.synonyms[:] = synonyms


def own_place(term: Term) -> OwnPlace:
    place = term.place
    latitude, longitude = (getattr(place, name) if place.HasField(name) else None for name in ("latitude", "longitude"))
    return OwnPlace(
        term.name, place.country, latitude, longitude, place.region, place.kind or "town", tuple(term.synonyms)
    )


def own_conditions(terms: Iterable[Term]) -> tuple[Vocabulary, list[Name]]:
    """The vocabulary with these terms in it, and their names."""
    conditions = {condition.id: condition for condition in Vocabulary.shipped()}
    names = []
    for term in terms:
        condition_id, facts = term.id.removeprefix(CONDITION), term.condition
        known = conditions.get(condition_id)
        changes = {"kind": facts.kind, "parent": facts.parent, "icd9": facts.icd9, "concern": facts.concern}
        conditions[condition_id] = replace(
            known or Condition(condition_id, term.name, "disease", "", "", "rare", ("human",)),
            **{field: value for field, value in (*changes.items(), ("hosts", tuple(facts.hosts))) if value},
        )
        written = term.synonyms if known else (term.name, *term.synonyms)
        names += [Name(name, condition_id, exact=_is_abbreviation(name)) for name in written]
    return Vocabulary(conditions.values()), names


def _check_condition(term: Term, names: Names, earlier: Container[str]) -> None:
    facts = term.condition
    for name in (term.name, *term.synonyms):
        _check_name(name)
    facts.kind, facts.concern = facts.kind.strip().lower(), facts.concern.strip().lower()
    facts.hosts[:] = list(dict.fromkeys(host.strip().lower() for host in facts.hosts))
    for field, values, allowed in (("kind", [facts.kind], KINDS), ("concern", [facts.concern], CONCERNS)):
        if values[0] not in ("", *allowed):
            raise _invalid(field, f"The {field} must be one of {', '.join(allowed)}; got {values[0][:40]!r}.")
    if unknown := [host for host in facts.hosts if host not in HOSTS]:
        raise _invalid("hosts", f"A host must be one of {', '.join(HOSTS)}; got {unknown[0][:40]!r}.")
    if facts.icd9:
        try:
            facts.icd9 = icd9.lookup(facts.icd9).code
        except NotFound as error:
            raise _invalid("icd9", error.message) from None
    known = names.condition(term.name) or names.condition(_slug(term.name))
    condition_id = known.id if known else _slug(term.name)
    term.id, term.name = CONDITION + condition_id, known.name if known else term.name
    if CONDITION + _slug(facts.parent) in earlier and not names.condition(facts.parent.strip()):
        facts.parent = _slug(facts.parent)
    elif facts.parent:
        parent = names.condition(facts.parent.strip())
        if parent is None:
            raise _invalid("parent", f"There is no condition {facts.parent[:MAX_NAME_LENGTH]!r} to be the parent.")
        if condition_id in (parent.id, *names.vocabulary.ancestors(parent.id)):
            raise _invalid("parent", f"{parent.name} cannot be the parent of {term.name}, since it is a kind of it.")
        facts.parent = parent.id


def _check_name(name: str) -> None:
    if not any(map(str.isalpha, name)) or not 2 <= len(name) <= MAX_NAME_LENGTH or key(name).count(" ") >= _MAX_WORDS:
        limits = f"a letter, 2 to {MAX_NAME_LENGTH} characters and at most {_MAX_WORDS} words"
        raise _invalid("name", f"A condition's name needs {limits}; got {name[:MAX_NAME_LENGTH]!r}.")
    if key(name) in STOP_WORDS and not _is_abbreviation(name):
        raise _invalid("name", f"{name!r} is an everyday word, and would be found in most documents.")


def _is_abbreviation(name: str) -> bool:
    return name.isupper() and len(name) <= _MAX_ABBREVIATION_LENGTH


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", min(keys(name), key=lambda spelling: (not spelling.isascii(), len(spelling)))))


def _invalid(field: str, message: str) -> InvalidArgument:
    return InvalidArgument(message, reason="INVALID_TERM", field=field)
